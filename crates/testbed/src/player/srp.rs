//! The client's side of Luanti's login, for an empty password: SRP-6a with SHA-256 and RFC 5054's 2048-bit group.

use std::sync::LazyLock;

use num_bigint::BigUint;
use sha2::{Digest, Sha256};

static N: LazyLock<BigUint> = LazyLock::new(|| {
    let digits = b"\
        AC6BDB41324A9A9BF166DE5E1389582FAF72B6651987EE07FC3192943DB56050A37329CBB4A099ED8193E0757767A13DD52312AB\
        4B03310DCD7F48A9DA04FD50E8083969EDB767B0CF6095179A163AB3661A05FBD5FAAAE82918A9962F0B93B855F97993EC975EEA\
        A80D740ADBF4FF747359D041D5C33EA71D281E446B14773BCA97B43A23FB801676BD207A436C6481F1D2B9078717461A5B9D32E6\
        88F87748544523B524B0D57D5EA77A2775D2ECFA032CFBDBF52FB3786160279004E57AE6AF874E7303CE53299CCC041C7BC308D8\
        2A5698F3A8D0C38271AE35F8E9DBFBB694B5C803D89F7AE435DE236D525F54759B65E372FCD68EF20FA7111F9E4AFF73";
    BigUint::parse_bytes(digits, 16).expect("the digits are hexadecimal")
});
static G: LazyLock<BigUint> = LazyLock::new(|| 2u8.into());

pub struct SrpClient {
    name: String,
    secret: BigUint,
}

impl SrpClient {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), secret: BigUint::from_bytes_be(&rand::random::<[u8; 32]>()) }
    }

    /// The verifier that the server stores for a new account.
    pub fn compute_verifier(&self, salt: &[u8]) -> Vec<u8> {
        G.modpow(&self.derive_private_key(salt), &N).to_bytes_be()
    }

    /// The client's public ephemeral value, A.
    pub fn compute_public_key(&self) -> Vec<u8> {
        G.modpow(&self.secret, &N).to_bytes_be()
    }

    /// The proof M, from the server's `salt` and its public ephemeral value B, `server_key`.
    pub fn compute_proof(&self, salt: &[u8], server_key: &[u8]) -> Vec<u8> {
        let (client_key, n, g) = (self.compute_public_key(), N.to_bytes_be(), G.to_bytes_be());
        let (x, u, k) =
            (self.derive_private_key(salt), hash_padded_pair(&client_key, server_key), hash_padded_pair(&n, &g));
        let base = (BigUint::from_bytes_be(server_key) + &*N - k * G.modpow(&x, &N) % &*N) % &*N;
        let session_key = hash_parts(&[&base.modpow(&(&self.secret + u * x), &N).to_bytes_be()]);
        let group_hash: Vec<u8> = hash_parts(&[&n]).iter().zip(hash_parts(&[&g])).map(|(n, g)| n ^ g).collect();
        hash_parts(&[&group_hash, &hash_parts(&[self.name.as_bytes()]), salt, &client_key, server_key, &session_key])
    }

    fn derive_private_key(&self, salt: &[u8]) -> BigUint {
        BigUint::from_bytes_be(&hash_parts(&[salt, &hash_parts(&[self.name.to_lowercase().as_bytes(), b":"])]))
    }
}

fn hash_parts(parts: &[&[u8]]) -> Vec<u8> {
    Sha256::digest(parts.concat()).to_vec()
}

fn hash_padded_pair(first: &[u8], second: &[u8]) -> BigUint {
    let zeros = [0; 256];
    BigUint::from_bytes_be(&hash_parts(&[&zeros[first.len()..], first, &zeros[second.len()..], second]))
}

std = "luajit"
max_line_length = 120
exclude_files = {"target"}

globals = {"minislots"}
read_globals = {
	"core", "dump", "vector", "ItemStack", "PcgRandom", "SecureRandom", "Settings", "VoxelArea", "VoxelManip",
	"default", "mesecon",
	math = {fields = {"round", "sign"}},
	string = {fields = {"split", "trim"}},
	table = {fields = {"copy", "indexof", "insert_all", "key_value_swap"}},
}

files["crates/testbed/mods"] = {globals = {"testbed"}}
files["crates/testbed/tests"] = {globals = {"kiosk"}}
files["crates/xtask/demo"] = {globals = {"minislots_demo"}}

-- The real mod refuses to move an area that contains a node of this list.
rawset(_G, "jumpdrive", {blacklist = {}})

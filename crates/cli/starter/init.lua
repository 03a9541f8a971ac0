minislots.register_machine_file(core.get_modpath(core.get_current_modname()) .. "/machine.toml")

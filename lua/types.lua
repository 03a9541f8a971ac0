---@meta
-- The contract between the native module and the Lua glue. This file is never run.

---The engine's own objects, which its API reference describes.
---@alias ObjectRef table
---@alias ItemStack table

-- The engine's additions to Lua's standard library.
-- luacheck: push ignore 122
---@type fun(value: table): table
table.copy = nil
---@type fun(value: table): table
table.key_value_swap = nil
---@type fun(value: number): integer
math.round = nil
-- luacheck: pop

-- Positions. src/common/position.rs documents them.

---@alias minislots.Pos {x: integer, y: integer, z: integer}
---@alias minislots.Point [number, number, number]
---@alias minislots.Bounds {min: minislots.Pos, max: minislots.Pos}
---@alias minislots.Facing "north"|"east"|"south"|"west"
---@alias minislots.Pose {origin: minislots.Pos, facing: minislots.Facing}

---A flat list of positions: x, y and z of each in turn.
---@alias minislots.Coordinates integer[]

-- The native module.

---@alias minislots.CreateEngine fun(world: minislots.World, world_path: string): minislots.Engine?, string?

---@class minislots.Native
---@field interface_version integer
---@field is_stale fun(mod_path: string): boolean whether it was built from other Rust sources than those in `mod_path`
---@field create_engine minislots.CreateEngine

---No method takes a path, so a mod that obtains the engine gains no access to files.
---No method raises an error: each returns a value, or nil and an error message.
---@class minislots.Engine
---@field register_machine fun(self, definition: table, textures: string[]): minislots.Cabinet?, string?
---@field register_machine_toml fun(self, source: string, textures: string[]): minislots.Cabinet?, string?
---@field register_game fun(self, definition: table): table?, string?
---@field register_money fun(self, item: string, mg: number): boolean?, string?
---@field evaluate fun(self, name: string, stops: number[], lines: integer?, bet: integer?): table?, string?
---@field par fun(self, name: string, lines: integer?, bet: integer?): table?, string?
---@field formspec fun(self, name: string, options: table?): string?, string?
---@field list_meshes fun(self): table<string, string> the contents of each file, by its name
---@field list_commands fun(self): minislots.Command[]
---@field list_privileges fun(self): {name: string, description: string}[]
---@field handle_event fun(self, now: number, event: minislots.Event): minislots.Effect[]?, string?
---@field check_event fun(self, event: minislots.Event): boolean?, string?
---@field get_next_deadline fun(self): number? the server uptime at which to send the next "tick"

---The properties of a registered machine's node.
---@class minislots.Cabinet
---@field name string
---@field description string
---@field is_big boolean
---@field is_table boolean?
---@field is_card_game boolean?
---@field texture string
---@field attract_tiles {texture: string, frame_size: integer[], seconds: number}[]?
---@field warnings string[]? about values that are valid but probably mistakes
---@field definition table? the parsed TOML source

---@class minislots.Command
---@field name string
---@field aliases string[]
---@field params string
---@field description string
---@field privilege string?

-- Results of the queries in world.lua. src/host/world.rs documents them.

---@class minislots.Node
---@field name string
---@field meta table<string, string>

---@class minislots.Stack
---@field item string?
---@field count integer?
---@field meta table<string, string>?

---@class minislots.Inventory
---@field slots minislots.Stack[]
---@field wield_index integer
---@field stamp string

---@class minislots.BlockInfo
---@field name string
---@field description string
---@field texture string
---@field is_falling boolean
---@field is_liquid boolean
---@field has_replica boolean

-- Events. src/host/event.rs documents each variant.

---@alias minislots.Event
---| minislots.TickEvent
---| minislots.ShutdownEvent
---| minislots.JoinEvent
---| minislots.LeaveEvent
---| minislots.DiedEvent
---| minislots.InteractRevokedEvent
---| minislots.FormReplacedEvent
---| minislots.CommandEvent
---| minislots.FieldsEvent
---| minislots.CashSlotChangedEvent
---| minislots.CabinetUsedEvent
---| minislots.CabinetPlacedEvent
---| minislots.CabinetDigRequestedEvent
---| minislots.CabinetLoadedEvent
---| minislots.StationClickedEvent
---| minislots.SurfacePickedEvent
---| minislots.AreaEmergedEvent
---| minislots.PlayRoundEvent
---| minislots.QueryBalanceEvent
---| minislots.BuildStationEvent

---@class minislots.TickEvent
---@field kind "tick"

---@class minislots.ShutdownEvent
---@field kind "shutdown"

---@class minislots.JoinEvent
---@field kind "join"
---@field player string

---@class minislots.LeaveEvent
---@field kind "leave"
---@field player string

---@class minislots.DiedEvent
---@field kind "died"
---@field player string

---@class minislots.InteractRevokedEvent
---@field kind "interact_revoked"
---@field player string

---@class minislots.FormReplacedEvent
---@field kind "form_replaced"
---@field player string

---@class minislots.CommandEvent
---@field kind "command"
---@field player string
---@field name string
---@field text string

---@class minislots.FieldsEvent
---@field kind "fields"
---@field player string
---@field fields table<string, string>

---@class minislots.CashSlotChangedEvent
---@field kind "cash_slot_changed"
---@field player string

---@class minislots.CabinetUsedEvent
---@field kind "cabinet_used"
---@field player string
---@field pos minislots.Pos

---@class minislots.CabinetPlacedEvent
---@field kind "cabinet_placed"
---@field player string
---@field pos minislots.Pos

---@class minislots.CabinetDigRequestedEvent
---@field kind "cabinet_dig_requested"
---@field player string
---@field pos minislots.Pos

---@class minislots.CabinetLoadedEvent
---@field kind "cabinet_loaded"
---@field pos minislots.Pos

---@class minislots.StationClickedEvent
---@field kind "station_clicked"
---@field player string
---@field pos minislots.Pos
---@field is_punch boolean

---@class minislots.SurfacePickedEvent
---@field kind "surface_picked"
---@field player string
---@field under minislots.Pos
---@field above minislots.Pos

---@class minislots.AreaEmergedEvent
---@field kind "area_emerged"
---@field request_id integer

---@class minislots.PlayRoundEvent
---@field kind "play_round"
---@field request_id integer
---@field player string
---@field request {game: string, bet: string, stake: string, pos: minislots.Pos?, owner: string?}

---@class minislots.QueryBalanceEvent
---@field kind "query_balance"
---@field request_id integer
---@field player string

---@class minislots.BuildStationEvent
---@field kind "build_station"
---@field game string
---@field pose minislots.Pose
---@field grid_size [integer, integer]

-- Effects. src/host/effect.rs documents each variant.

---@alias minislots.Effect
---| minislots.AllowEffect
---| minislots.ShowFormEffect
---| minislots.SendChatEffect
---| minislots.LogEffect
---| minislots.PlaySoundEffect
---| minislots.PlayTrackEffect
---| minislots.StopTrackEffect
---| minislots.ChangeInventoryEffect
---| minislots.SetCashSlotEffect
---| minislots.SetMetadataEffect
---| minislots.SetSignEffect
---| minislots.SetTableCardsEffect
---| minislots.SpawnCoinsEffect
---| minislots.ShowCelebrationEffect
---| minislots.SetCabinetStatusEffect
---| minislots.SetBlocksEffect
---| minislots.RestoreTerrainEffect
---| minislots.EmergeAreaEffect
---| minislots.SetHologramEffect
---| minislots.UpdateHologramLinesEffect
---| minislots.PickSurfaceEffect
---| minislots.LaunchFireworksEffect
---| minislots.ShowOverlayEffect
---| minislots.RollBallEffect
---| minislots.ReplyEffect
---| minislots.ReportRoundEffect

---@class minislots.AllowEffect
---@field kind "allow"

---@class minislots.ShowFormEffect
---@field kind "show_form"
---@field player string
---@field formspec string

---@class minislots.SendChatEffect
---@field kind "send_chat"
---@field player string?
---@field text string

---@class minislots.LogEffect
---@field kind "log"
---@field level minislots.LogLevel
---@field text string

---@class minislots.PlaySoundEffect
---@field kind "play_sound"
---@field name string
---@field player string?
---@field pos minislots.Pos?

---@class minislots.PlayTrackEffect
---@field kind "play_track"
---@field player string
---@field name string
---@field cues [string, number][] each sound's name, and its delay in seconds

---@class minislots.StopTrackEffect
---@field kind "stop_track"
---@field player string

---@class minislots.ChangeInventoryEffect
---@field kind "change_inventory"
---@field player string
---@field changes minislots.SlotChange[]
---@field stamp string

---@class minislots.SetCashSlotEffect
---@field kind "set_cash_slot"
---@field player string
---@field is_open boolean

---@class minislots.SetMetadataEffect
---@field kind "set_metadata"
---@field pos minislots.Pos
---@field fields table<string, string>

---@class minislots.SetSignEffect
---@field kind "set_sign"
---@field pos minislots.Pos?
---@field sign minislots.SignView?

---@class minislots.SetTableCardsEffect
---@field kind "set_table_cards"
---@field pos minislots.Pos
---@field cards minislots.TableCard[]

---@class minislots.SpawnCoinsEffect
---@field kind "spawn_coins"
---@field pos minislots.Pos
---@field count integer

---@class minislots.ShowCelebrationEffect
---@field kind "show_celebration"
---@field pos minislots.Pos
---@field player string
---@field sound string
---@field banner string
---@field color string
---@field seconds number

---@class minislots.SetCabinetStatusEffect
---@field kind "set_cabinet_status"
---@field pos minislots.Pos
---@field status "open"|"closed"|"out_of_order"
---@field is_polled boolean

---@class minislots.SetBlocksEffect
---@field kind "set_blocks"
---@field batches minislots.BlockBatch[]
---@field overwrite boolean

---@class minislots.RestoreTerrainEffect
---@field kind "restore_terrain"
---@field nodes minislots.TerrainNode[]

---@class minislots.EmergeAreaEffect
---@field kind "emerge_area"
---@field bounds minislots.Bounds
---@field request_id integer

---@class minislots.SetHologramEffect
---@field kind "set_hologram"
---@field player string
---@field id string
---@field hologram minislots.HologramView?

---@class minislots.UpdateHologramLinesEffect
---@field kind "update_hologram_lines"
---@field player string
---@field id string
---@field lines minislots.HologramLineUpdate[]

---@class minislots.PickSurfaceEffect
---@field kind "pick_surface"
---@field player string

---@class minislots.LaunchFireworksEffect
---@field kind "launch_fireworks"
---@field start minislots.Point
---@field rocket_count integer
---@field chime_count integer

---@class minislots.ShowOverlayEffect
---@field kind "show_overlay"
---@field player string
---@field elements minislots.OverlayElement[]
---@field seconds number

---@class minislots.RollBallEffect
---@field kind "roll_ball"
---@field segments minislots.BallSegment[]

---@class minislots.ReplyEffect
---@field kind "reply"
---@field request_id integer
---@field reply table

---@class minislots.ReportRoundEffect
---@field kind "report_round"
---@field round minislots.RoundReport

---The handler of each effect but "allow", by its `kind`.
---@alias minislots.EffectHandlers table<string, function>

---@alias minislots.LogLevel "operator_error"|"error"|"warning"|"action"

---@class minislots.SlotChange
---@field slot integer
---@field item string
---@field count integer
---@field meta table<string, string>

---@class minislots.SignView
---@field node string
---@field mesh string
---@field textures string[]
---@field scale integer

---@class minislots.TableCard
---@field id string
---@field texture string
---@field offset minislots.Point
---@field width number
---@field length number

---@class minislots.BlockBatch
---@field node string
---@field param2 integer
---@field coordinates minislots.Coordinates

---@class minislots.TerrainNode
---@field pos minislots.Pos
---@field snapshot string

---@class minislots.OverlayElement
---@field center number[]
---@field size number[]
---@field frames string[]
---@field frame_seconds number
---@field text string?
---@field color integer

---@class minislots.BallSegment
---@field delay number
---@field duration number
---@field start minislots.Point
---@field velocity minislots.Point
---@field acceleration minislots.Point

---@class minislots.HologramView
---@field position minislots.Point?
---@field lines minislots.HologramLine[]
---@field background_color string
---@field background_opacity integer
---@field has_extended_reach boolean

---@class minislots.HologramLine
---@field text string
---@field color integer
---@field gap number

---@class minislots.HologramLineUpdate
---@field index integer
---@field text string
---@field color integer

---@class minislots.RoundReport
---@field player string
---@field game string
---@field pos minislots.Pos
---@field bet number
---@field win number
---@field jackpot number
---@field stops number[]

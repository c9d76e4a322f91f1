-- The steps that ardour.py asks of Ardour. Arguments: STEP FOLDER, then the step's own.

local steps = {}

local function find_control(plugin, name)
  local nth = 0
  for port = 0, plugin:parameter_count() - 1 do
    if plugin:parameter_is_control(port) then
      if plugin:parameter_label(port) == name then
        return nth, port
      end
      nth = nth + 1
    end
  end
  error("the plugin has no control named " .. name)
end

local function prepend(track, processor, name)
  assert(not processor:isnil(), "cannot load " .. name)
  assert(track:add_processor_by_index(processor, 0, nil, true) == 0, "cannot insert " .. name)
end

local function prepend_script(track, name)
  prepend(track, ARDOUR.LuaAPI.new_luaproc(Session, name), name)
end

-- Adds a plugin that plays a lane: FRAME VALUE FRAME VALUE...
local function prepend_automated(track, uri, control, ...)
  local insert = ARDOUR.LuaAPI.new_plugin(Session, uri, ARDOUR.PluginType.LV2, "")
  prepend(track, insert, uri)

  local nth, port = find_control(insert:to_insert():plugin(0), control)
  local _, events = ARDOUR.LuaAPI.plugin_automation(insert, nth)
  local points = {...}
  for i = 1, #points, 2 do
    events:add(Temporal.timepos_t(tonumber(points[i])), tonumber(points[i + 1]), false, false)
  end

  local parameter = Evoral.Parameter(ARDOUR.AutomationType.PluginAutomation, 0, port)
  local lane = insert:to_automatable():automation_control(parameter, false)
  lane:set_automation_state(ARDOUR.AutoState.Play)
end

-- Ardour would connect a new track itself, but from a thread that may come after the save.
local function connect_and_save(track)
  for side = 0, math.min(track:n_outputs():n_audio(), 2) - 1 do
    local master = Session:master_out():input():audio(side):name()
    assert(track:output():audio(side):connect(master) == 0, "cannot connect to " .. master)
  end
  Session:save_state("", false, false, false, false, false)
end

-- Saves a project whose one audio track goes through a plugin.
function steps.audio(folder, rate, ...)
  assert(create_session(folder, "test", tonumber(rate)), "cannot create a project")
  local tracks = Session:new_audio_track(1, 1, nil, 1, "Input", ARDOUR.PresentationInfo.max_order,
                                         ARDOUR.TrackMode.Normal, false)
  prepend_automated(tracks:front(), ...)
  connect_and_save(tracks:front())
end

local function new_midi_track()
  local midi = ARDOUR.ChanCount(ARDOUR.DataType("midi"), 1)
  local track = Session:new_midi_track(midi, midi, false, ARDOUR.PluginInfo(), nil, nil, 1, "Keys",
                                       ARDOUR.PresentationInfo.max_order, ARDOUR.TrackMode.Normal,
                                       false):front()
  prepend_script(track, "Instrument")
  return track
end

-- Saves a project whose one MIDI track has a plugin between the scripts in ardour_scripts.
function steps.midi(folder, rate, ...)
  assert(create_session(folder, "test", tonumber(rate)), "cannot create a project")
  local track = new_midi_track()
  prepend_automated(track, ...)
  prepend_script(track, "Keyboard")
  connect_and_save(track)
end

-- Adds a MIDI track, whose notes take the place of the master's right side.
function steps.add_keys(folder, snapshot)
  assert(load_session(folder, snapshot), "cannot open the project")
  local right = Session:master_out():input():audio(1)
  right:disconnect_all()
  assert(new_midi_track():output():audio(1):connect(right:name()) == 0, "cannot connect the keys")
  Session:save_state("", false, false, false, false, false)
end

-- Adds a note of one beat to the MIDI track's region, as the editor would.
function steps.add_note(folder, snapshot, beat, note)
  assert(load_session(folder, snapshot), "cannot open the project")
  local region = Session:route_by_name("Keys"):to_track():playlist():region_list():table()[1]
  local model = region:to_midiregion():midi_source(0):model()
  local command = model:new_note_diff_command("Add a note")
  command:add(ARDOUR.LuaAPI.new_noteptr(0, Temporal.Beats(tonumber(beat), 0), Temporal.Beats(1, 0),
                                        tonumber(note), 100))
  model:apply_diff_command_as_commit(Session, command)
  Session:save_state("", false, false, false, false, false)
end

-- Stores a mixer scene, or recalls it, and saves.
function steps.scene(folder, snapshot, action)
  assert(load_session(folder, snapshot), "cannot open the project")
  if action == "store" then
    Session:store_nth_mixer_scene(0)
  else
    assert(Session:apply_nth_mixer_scene(0), "cannot recall the scene")
  end
  Session:save_state("", false, false, false, false, false)
end

-- Opens a snapshot and saves it, first adding a plugin and loading a preset if they are named.
function steps.save(folder, snapshot, uri, label)
  assert(load_session(folder, snapshot), "cannot open the project")
  if uri then
    local insert = ARDOUR.LuaAPI.new_plugin(Session, uri, ARDOUR.PluginType.LV2, "")
    prepend(Session:route_by_name("Input"), insert, uri)
  end
  if label then
    local plugin = Session:route_by_name("Input"):nth_plugin(0):to_insert():plugin(0)
    assert(plugin:load_preset(plugin:preset_by_label(label)), "cannot load " .. label)
    ARDOUR.LuaAPI.usleep(500000) -- The plugin may load its files in its worker
  end
  Session:save_state("", false, false, false, false, false)
end

function steps.export(folder, snapshot, preset, n_frames)
  assert(load_session(folder, snapshot), "cannot open the project")
  local job = Session:simple_export()
  assert(job:set_preset(preset), "cannot find the export preset")
  job:set_range(0, tonumber(n_frames))
  job:set_folder(folder .. "/export")
  job:set_name("master")
  assert(job:run_export(), "cannot export")
end

ARDOUR.config():set_output_auto_connect(ARDOUR.AutoConnectOption.ManualConnect)
AudioEngine:set_backend("None (Dummy)", "", "")
steps[arg[1]](table.unpack(arg, 2))

-- Ardour 7 often crashes as it closes, whatever the plugins. Its files are whole by then.
print("step finished")
io.flush()
close_session()

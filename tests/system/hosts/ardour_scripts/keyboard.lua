ardour {type = "dsp", name = "Keyboard", description = "Plays a note, and jerks the mod wheel."}

local score = {
  {time = 4800, data = {0xB0, 1, 0}},
  {time = 9700, data = {0x90, 60, 100}},
  {time = 12000, data = {0xB0, 1, 127}},
  {time = 13000, data = {0x80, 60, 0}},
}

function dsp_ioconfig()
  return {{midi_in = 1, midi_out = 1, audio_in = 0, audio_out = 0}}
end

function dsp_run(_, _, n_frames)
  local start = Session:transport_sample()
  for _, event in ipairs(Session:transport_rolling() and score or {}) do
    if event.time >= start and event.time < start + n_frames then
      table.insert(midiout, {time = event.time - start + 1, data = event.data})
    end
  end
end

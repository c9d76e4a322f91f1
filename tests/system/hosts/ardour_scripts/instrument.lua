ardour {type = "dsp", name = "Instrument",
        description = "Holds the mod wheel on the left and the note on the right, over 128."}

local held = {0, 0}

function dsp_ioconfig()
  return {{midi_in = 1, audio_in = 0, audio_out = 2}}
end

local function receive(data)
  if data[1] == 0xB0 and data[2] == 1 then
    held[1] = data[3]
  elseif data[1] == 0x90 or data[1] == 0x80 then
    held[2] = data[1] == 0x90 and data[2] or 0
  end
end

function dsp_run(_, outs, n_frames)
  local left, right = outs[1]:array(), outs[2]:array()
  local nth = 1
  for i = 1, n_frames do
    while midiin[nth] and midiin[nth].time <= i do
      receive(midiin[nth].data)
      nth = nth + 1
    end
    left[i], right[i] = held[1] / 128, held[2] / 128
  end
end

// SPDX-License-Identifier: ISC

#include "host/events.h"

#include "engine/atoms.h"

#include <glib.h>
#include <lv2/atom/forge.h>
#include <lv2/midi/midi.h>
#include <lv2/patch/patch.h>
#include <lv2/time/time.h>

#include <string.h>

static bool
takes(const Port* port, unsigned flags)
{
  return port->type == PORT_ATOM && port->is_input && port->flags & flags;
}

/// The buffer grows if it must, so that no event is lost however many fall in one run.
static void
append(Instance* instance, const Port* port, uint32_t offset, LV2_Atom header, const void* body)
{
  void** const buffer = &instance->buffers[port->index];
  const size_t n_used = lv2_atom_total_size(*buffer);
  const size_t n_added = sizeof(LV2_Atom_Event) + lv2_atom_pad_size(header.size);
  if (n_used + n_added > instance_atom_size(port)) {
    *buffer = g_realloc(*buffer, n_used + n_added);
    instance_connect(instance, port->index, *buffer);
  }

  LV2_Atom_Sequence* const sequence = *buffer;
  LV2_Atom_Event* const event = lv2_atom_sequence_end(&sequence->body, sequence->atom.size);
  *event = (LV2_Atom_Event){{offset}, header};
  memcpy(event + 1, body, header.size);
  sequence->atom.size += (uint32_t)n_added;
}

/// Starts an object in a new buffer of `size` bytes, which must hold it, and returns that to free.
static LV2_Atom*
begin_object(LV2_Atom_Forge* forge,
             LV2_Atom_Forge_Frame* frame,
             Instance* instance,
             const char* type,
             size_t size)
{
  LV2_Atom* const object = g_malloc0(size);
  lv2_atom_forge_init(forge, &instance->features.map);
  lv2_atom_forge_set_buffer(forge, (uint8_t*)object, size);
  lv2_atom_forge_object(forge, frame, 0, g_quark_from_string(type));
  return object;
}

/// Writes the key of a property, and returns the forge for its value.
static LV2_Atom_Forge*
key(LV2_Atom_Forge* forge, const char* uri)
{
  lv2_atom_forge_key(forge, g_quark_from_string(uri));
  return forge;
}

/** Returns the URID by which a running plugin knows a parameter.

    Some descriptions give the URI a wrong start, as those of LSP 1.2.5 do. Then the plugin has not
    mapped that URI, but another with the same "/name#fragment" at its end. */
static LV2_URID
find_property(const char* uri)
{
  const char* const end = strrchr(uri, '/');
  const bool is_in_doubt = end && strchr(end, '#') && !g_quark_try_string(uri);
  for (LV2_URID urid = 1; is_in_doubt && g_quark_to_string(urid); ++urid) {
    if (g_str_has_suffix(g_quark_to_string(urid), end)) {
      return urid;
    }
  }
  return g_quark_from_string(uri);
}

const Port*
events_find_port(const Plugin* plugin, unsigned flags)
{
  return ports_find_events(plugin->ports, plugin->n_ports, flags);
}

void
events_send_midi(Instance* instance, uint32_t offset, const uint8_t* bytes, uint32_t size)
{
  const Port* const port = events_find_port(instance->plugin, PORT_MIDI);
  if (port) {
    append(instance, port, offset, (LV2_Atom){size, g_quark_from_string(LV2_MIDI__MidiEvent)},
           bytes);
  }
}

void
events_send_position(Instance* instance, uint32_t offset, const TimePosition* position)
{
  LV2_Atom_Forge forge;
  LV2_Atom_Forge_Frame frame;
  LV2_Atom* const object = begin_object(&forge, &frame, instance, LV2_TIME__Position, 512);
  lv2_atom_forge_long(key(&forge, LV2_TIME__frame), (int64_t)position->frame);
  lv2_atom_forge_float(key(&forge, LV2_TIME__framesPerSecond), instance->features.rate);
  lv2_atom_forge_float(key(&forge, LV2_TIME__speed), (float)position->speed);
  lv2_atom_forge_float(key(&forge, LV2_TIME__beatsPerMinute), (float)position->beats_per_minute);
  lv2_atom_forge_double(key(&forge, LV2_TIME__beat), position->beat);
  lv2_atom_forge_float(key(&forge, LV2_TIME__barBeat), (float)position->bar_beat);
  lv2_atom_forge_long(key(&forge, LV2_TIME__bar), (int64_t)position->bar);
  lv2_atom_forge_float(key(&forge, LV2_TIME__beatsPerBar), (float)position->beats_per_bar);
  lv2_atom_forge_int(key(&forge, LV2_TIME__beatUnit), (int32_t)position->beat_unit);

  const Plugin* const plugin = instance->plugin;
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_ports; ++port) {
    if (takes(port, PORT_POSITION)) {
      append(instance, port, offset, *object, object + 1);
    }
  }
  g_free(object);
}

void
events_send_parameter(Instance* instance, uint32_t offset, const char* uri, const LV2_Atom* value)
{
  LV2_Atom_Forge forge;
  LV2_Atom_Forge_Frame frame;
  LV2_Atom* const object =
    begin_object(&forge, &frame, instance, LV2_PATCH__Set, value->size + 128);
  lv2_atom_forge_urid(key(&forge, LV2_PATCH__property), find_property(uri));
  lv2_atom_forge_write(key(&forge, LV2_PATCH__value), value, lv2_atom_total_size(value));

  const Port* const port = events_find_port(instance->plugin, PORT_PATCH | PORT_MAIN_CONTROL);
  if (port) {
    append(instance, port, offset, *object, object + 1);
  }
  g_free(object);
}

void
events_set_control(Instance* instance, uint32_t offset, const Port* port, float value)
{
  if (!port->property) {
    instance->controls[port->index] = value;
    return;
  }

  const Urids urids = urids_map(&instance->features.map);
  const LV2_URID type = g_quark_from_string(port->atom_type);
  LV2_Atom_Double number = {{atom_number_size(&urids, type), type}, 0.0};
  atom_set_number(&urids, &number.atom, (double)value);
  events_send_parameter(instance, offset, port->property, &number.atom);
}

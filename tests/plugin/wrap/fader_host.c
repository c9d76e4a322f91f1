// SPDX-License-Identifier: ISC

#include "fader_host.h"

#include "suite.h"

#include <glib.h>
#include <lv2/atom/util.h>
#include <lv2/midi/midi.h>
#include <lv2/patch/patch.h>

#include <math.h>

Fader
fader_new(const char* uri, const char* record)
{
  const RunLimits limits = {.rate = RATE, .max_frames = MAX_BLOCK};
  g_autofree char* turtle =
    g_strconcat("<" TWIN(""), uri, "> ", record, " a <urn:dezip:test:amended> .", NULL);
  Instance* const instance = record ? fixture_open_twin(uri, turtle, limits) : fixture_open(uri);
  void* const* const buffers = instance->buffers;
  Fader fader = {instance,
                 instance->controls,
                 buffers[FADER_IN],
                 buffers[FADER_LEFT],
                 buffers[FADER_RIGHT],
                 buffers[FADER_CONTROL],
                 .answers = buffers[FADER_NOTIFY]};

  const LV2_Options_Interface* const interface =
    lilv_instance_get_extension_data(instance->lilv, LV2_OPTIONS__interface);
  LV2_Options_Option options[2] = {{.key = fader_map(&fader, FADER__view)}};
  ck_assert(!interface->get(lilv_instance_get_handle(instance->lilv), options));
  fader.view = (FaderView*)options[0].value;

  for (int i = 0; i < MAX_BLOCK; ++i) {
    fader.in[i] = 1.0F;
  }
  if (record) {
    fader.controls[FADER_FREEWHEEL] = 1.0F;
  }
  return fader;
}

Fader
fader_open(const char* uri, const char* record)
{
  Fader fader = fader_new(uri, record);
  fader_run(&fader, 1024);
  return fader;
}

void
fader_close(const Fader* fader)
{
  fixture_close(fader->instance);
}

void
fader_glide_live(const Fader* fader, float time_ms)
{
  fader->controls[FADER_FREEWHEEL] = 0.0F;
  fader->controls[FADER_SLICE] = 8.0F;
  fader->controls[FADER_MODE] = DEZIP_LINEAR;
  fader->controls[FADER_TIME] = time_ms;
}

LV2_URID
fader_map(const Fader* fader, const char* uri)
{
  return features_map(&fader->instance->features, uri);
}

LV2_Atom_Forge*
fader_forge(const Fader* fader, int64_t frame)
{
  static LV2_Atom_Forge forge;
  static LV2_Atom_Forge_Frame sequence;

  lv2_atom_forge_init(&forge, &fader->instance->features.map);
  lv2_atom_forge_set_buffer(&forge, (uint8_t*)fader->events, UINT32_MAX);
  forge.offset = lv2_atom_total_size(&fader->events->atom);
  lv2_atom_forge_push(&forge, &sequence, (LV2_Atom_Forge_Ref)fader->events);
  lv2_atom_forge_frame_time(&forge, frame);
  return &forge;
}

void
fader_set(const Fader* fader, int64_t frame, uint32_t parameter, float value)
{
  LV2_Atom_Forge* const forge = fader_forge(fader, frame);
  LV2_Atom_Forge_Frame object;
  lv2_atom_forge_object(forge, &object, 0, fader_map(fader, LV2_PATCH__Set));
  if (fader->subject) {
    lv2_atom_forge_key(forge, fader_map(fader, LV2_PATCH__subject));
    lv2_atom_forge_urid(forge, fader->subject);
  }
  lv2_atom_forge_key(forge, fader_map(fader, LV2_PATCH__property));
  lv2_atom_forge_urid(forge, fader->view->keys[parameter]);
  lv2_atom_forge_key(forge, fader_map(fader, LV2_PATCH__value));
  lv2_atom_forge_float(forge, value);
  lv2_atom_forge_pop(forge, &object);
}

void
fader_send(const Fader* fader, int64_t frame, const char* type)
{
  const LV2_Atom_Object_Body body = {0, fader_map(fader, type)};
  fixture_append(fader->events, frame, (LV2_Atom){sizeof(body), fader_map(fader, LV2_ATOM__Object)},
                 &body);
}

void
fader_midi(const Fader* fader, int64_t frame, uint8_t status, uint8_t velocity)
{
  const uint8_t bytes[] = {status, 60, velocity};
  fixture_append(fader->events, frame,
                 (LV2_Atom){sizeof(bytes), fader_map(fader, LV2_MIDI__MidiEvent)}, bytes);
}

void
fader_play(Fader* fader, Block block)
{
  fader->view->n_entries = 0;
  fader->start = fader->n_done;
  fader->n_done += block.n_frames;
  instance_play(fader->instance, &block);
  lv2_atom_sequence_clear(fader->events);
}

void
fader_run(Fader* fader, uint32_t n_frames)
{
  fader_play(fader, (Block){.n_frames = n_frames});
}

const FaderEntry*
fader_find(const Fader* fader, const FaderEntry* after, const char* type)
{
  const LV2_URID wanted = type ? fader_map(fader, type) : 0;
  const FaderEntry* const end = fader->view->log + fader->view->n_entries;
  const FaderEntry* entry = after ? after + 1 : fader->view->log;
  while (entry < end && entry->type != wanted) {
    ++entry;
  }
  return entry < end ? entry : NULL;
}

int
fader_count_runs(const Fader* fader)
{
  int count = 0;
  for (const FaderEntry* run = NULL; (run = fader_find(fader, run, NULL));) {
    ++count;
  }
  return count;
}

int
fader_count_reports(const Fader* fader, uint32_t parameter, float* value)
{
  int count = 0;
  LV2_ATOM_SEQUENCE_FOREACH(fader->answers, event)
  {
    const LV2_Atom_Object* const object = (const LV2_Atom_Object*)&event->body;
    if (event->body.type == fader_map(fader, LV2_ATOM__Object) &&
        object->body.otype == fader_map(fader, LV2_PATCH__Set)) {
      const LV2_Atom_URID* key = NULL;
      const LV2_Atom_Float* number = NULL;
      lv2_atom_object_get(object, fader_map(fader, LV2_PATCH__property), &key,
                          fader_map(fader, LV2_PATCH__value), &number, 0);
      if (key && number && key->body == fader->view->keys[parameter]) {
        *value = number->body;
        ++count;
      }
    }
  }
  return count;
}

double
fader_db(const Fader* fader, uint32_t frame)
{
  return 20.0 * log10(fabs((double)fader->left[frame]));
}

// A cubic B-spline over cells of 1.2 ms, whose control points each weigh the last six cells
double
trace_step(double n_frames)
{
  static const double weights[] = {5, 11, 16, 16, 11, 5};

  const double cells = n_frames / (0.0012 * RATE);
  const double u = cells - floor(cells);
  const double v = 1.0 - u;
  const double basis[] = {v * v * v, 4 - 3 * u * u * (1 + v), 4 - 3 * v * v * (1 + u), u * u * u};
  double sum = 0.0;
  for (int i = 0; i < 4; ++i) {
    for (int j = 0; j < 6; ++j) {
      sum += floor(cells) + i + j >= 9.0 ? basis[i] * weights[j] : 0.0;
    }
  }
  return sum / (6.0 * 64.0);
}

/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "effects/godrays/source-tracker.h"

#include <string.h>

/* Times are in seconds, and distances in frame heights. */

/* A sure source must last this long to get a light, a doubtful one longer. */
#define TRIAL_TIME 0.5
/* To take the light from another, it must last this many trials, and be this
 * many times as good. */
#define OUSTING_TRIALS 3
#define OUSTING_SCORE 1.5f
/* A source is waited for while it is hidden, and longer out of the frame. */
#define HIDDEN_TIME 3.5
#define OUTSIDE_TIME 5
/* One that was seen no longer than this, in a shot's first frames, was a flash.
 */
#define FLASH_TIME 0.2
#define DIMMING_TIME 0.3
/* A light that has slipped off its source hurries back. */
#define HURRY_TIME 0.08
/* After a blank as long as this, the picture is a new one. */
#define BLANK_TIME 0.4

/* A highlight that has moved no further in a frame is the same one. */
#define SAME_PLACE 0.15
/* A source that comes back this near to where it was expected is the same. */
#define SAME_SOURCE 0.35

typedef struct {
  const LfxFrameParams *frame;
  const LfxHighlights *highlights;
  gboolean is_flash;
  float best_score; /* of the sources that are kept, if there may be several */
  guint8 claimed[LFX_GRID_CELLS];
} View;

static gdouble
distance (const View *view, const gdouble a[2], const gdouble b[2])
{
  return hypot ((a[0] - b[0]) * view->frame->aspect, a[1] - b[1]);
}

static gboolean
is_outside (const View *view, const LfxSource *source)
{
  return lfx_letterbox_distance (&view->highlights->meter->letterbox,
             source->position, view->frame->aspect) > 0;
}

static gdouble
patience (const View *view, const LfxSource *source)
{
  if (is_outside (view, source))
    return OUTSIDE_TIME;
  return source->seen < FLASH_TIME ? FLASH_TIME : HIDDEN_TIME;
}

/* Beside a source, a lesser highlight is likely another lamp of its kind. */
static float
judge (const View *view, const LfxHighlight *highlight)
{
  const float share = highlight->score / lfx_max (view->best_score, 1e-6f);

  return lfx_max (lfx_highlights_judge (view->highlights, highlight),
      share < 1 ? lfx_ramp (0.2f, 0.5f, share) : 0);
}

static void
see (LfxSource *source, const View *view, const LfxHighlight *highlight)
{
  const float decay = (float) lfx_frame_decay (view->frame, HIDDEN_TIME);

  source->missed = 0;
  source->mass = lfx_max (highlight->mass, source->mass * decay);
  source->score = lfx_max (highlight->score, source->score * decay);
  source->is_certain =
      lfx_highlights_judge (view->highlights, highlight) > 0.1f;
  source->level = view->highlights->level;
  memcpy (source->goal, highlight->position, sizeof source->goal);
}

/* What shows of a source at the picture's edge is not its middle, so there only
 * the camera moves the light. */
static void
recenter (LfxSource *source, const View *view, const LfxHighlight *highlight)
{
  const gdouble time = lfx_rays_params (view->frame)->track_time;
  const gboolean has_slipped = lfx_highlights_mass_at (view->highlights,
                                   source->position) < 0.6f * highlight->mass;
  const gdouble decay = lfx_frame_decay (view->frame,
      has_slipped ? MIN (time, HURRY_TIME) : time);

  for (gint axis = 0; axis < 2; axis++) {
    if (has_slipped || highlight->is_whole[axis])
      source->position[axis] = highlight->position[axis] +
          (source->position[axis] - highlight->position[axis]) * decay;
  }
}

/* Less keeps a source than it takes to find one. */
static void
watch (LfxSource *source, View *view)
{
  const LfxHighlights *highlights = view->highlights;
  const gdouble elapsed = view->frame->elapsed;
  const gboolean outside = is_outside (view, source);
  const LfxHighlight highlight =
      lfx_highlights_climb (highlights, source->goal, view->claimed);
  const gboolean shows = !outside && highlight.score > 0 &&
      highlight.mass > 0.35f * source->mass &&
      highlights->level > 0.8f * source->level;
  const float confidence = shows ? judge (view, &highlight) : 0;
  const gdouble decay = lfx_frame_decay (view->frame, DIMMING_TIME);

  source->missed += elapsed;
  if (shows && !view->is_flash) {
    /* The part that something leaves in view is not its middle. */
    if (highlight.mass > 0.85f * source->mass)
      recenter (source, view, &highlight);
    if (confidence > 0.1f)
      see (source, view, &highlight);
  }
  if (shows)
    source->seen += elapsed;
  else if (!outside)
    memcpy (source->goal, source->position, sizeof source->goal);
  source->visibility =
      (shows || outside) + (source->visibility - (shows || outside)) * decay;
  source->confidence = confidence +
      (source->confidence - confidence) * lfx_frame_decay (view->frame, 1);
  /* Where two have run together, the first keeps the highlight. */
  source->is_kept = source->missed < patience (view, source) &&
      (outside || highlight.mass == 0 || highlight.score > 0 ||
          source->missed < TRIAL_TIME);
}

static gint
count_kept (const LfxSourceTracker *self)
{
  gint n = 0;

  for (gint i = 0; i < LFX_MAX_LIGHTS; i++)
    n += self->sources[i].is_kept;
  return n;
}

static void
take_up (LfxSourceTracker *self, const View *view,
    const LfxHighlight *highlight, float confidence, gdouble seen)
{
  for (LfxSource *source = self->sources;
       source < self->sources + LFX_MAX_LIGHTS; source++) {
    if (!source->is_kept && source->fade == 0) {
      *source = (LfxSource){ TRUE,
        .position = { highlight->position[0], highlight->position[1] },
        .visibility = 1, .confidence = confidence, .seen = seen };
      see (source, view, highlight);
      self->evidence = 0;
      return;
    }
  }
}

/* A shot's first frame decides at once. Returns the confidence of the best
 * highlight that is left. */
static float
decide (LfxSourceTracker *self, View *view)
{
  float confidence = 0;

  for (guint i = 0; i < lfx_rays_params (view->frame)->lights; i++) {
    const LfxHighlight best =
        lfx_highlights_take_best (view->highlights, view->claimed);

    confidence = judge (view, &best);
    if (confidence < 0.5f)
      break;
    take_up (self, view, &best, confidence, 0);
    view->best_score = lfx_max (view->best_score, best.score);
  }
  return confidence;
}

static gboolean
welcome_back (LfxSourceTracker *self, const View *view,
    const LfxHighlight *rival)
{
  for (LfxSource *source = self->sources;
       source < self->sources + LFX_MAX_LIGHTS; source++) {
    if (source->is_kept && source->missed > 0 && rival->is_whole[0] &&
        rival->is_whole[1] && is_outside (view, source) &&
        distance (view, source->position, rival->position) < SAME_SOURCE) {
      recenter (source, view, rival);
      memcpy (source->goal, rival->position, sizeof source->goal);
      return TRUE;
    }
  }
  return FALSE;
}

static void
make_room (LfxSourceTracker *self, const LfxHighlight *rival)
{
  LfxSource *weakest = NULL;

  for (LfxSource *source = self->sources;
       source < self->sources + LFX_MAX_LIGHTS; source++) {
    if (source->is_kept && (!weakest || source->score < weakest->score))
      weakest = source;
  }
  if (weakest && weakest->missed == 0 &&
      rival->score > OUSTING_SCORE * weakest->score)
    weakest->is_kept = FALSE;
}

/* Returns the rival's confidence. */
static float
try_rival (LfxSourceTracker *self, View *view)
{
  const gint n_lights = (gint) lfx_rays_params (view->frame)->lights;
  const LfxHighlight rival =
      lfx_highlights_take_best (view->highlights, view->claimed);
  const float confidence = judge (view, &rival);
  /* A gap in the stream is no evidence. */
  const gdouble trials = MIN (view->frame->elapsed / TRIAL_TIME, 0.5);

  if (confidence >= 0.5f && welcome_back (self, view, &rival))
    return confidence;
  if (confidence >= 0.5f &&
      distance (view, self->rival, rival.position) < SAME_PLACE)
    self->evidence =
        MIN (self->evidence + trials * (2 * confidence - 1), OUSTING_TRIALS);
  else
    self->evidence = MAX (self->evidence - 3 * trials, 0);
  if (self->evidence == 0 ||
      distance (view, self->rival, rival.position) < SAME_PLACE)
    memcpy (self->rival, rival.position, sizeof self->rival);
  else
    return confidence;

  if (self->evidence >= OUSTING_TRIALS && count_kept (self) >= n_lights)
    make_room (self, &rival);
  if (self->evidence >= 1 && confidence >= 0.5f && count_kept (self) < n_lights)
    take_up (self, view, &rival, confidence, TRIAL_TIME);
  return confidence;
}

static void
fade (LfxSourceTracker *self, const LfxFrameParams *frame, gboolean afresh,
    float doubtful)
{
  const LfxRaysParams *params = lfx_rays_params (frame);
  const gdouble step = afresh || params->track_time == 0
      ? 1
      : frame->elapsed / params->track_time;
  gdouble total = 0, sure = 0;
  guint n_kept = 0;

  for (LfxSource *source = self->sources;
       source < self->sources + LFX_MAX_LIGHTS; source++) {
    /* No fade, or a look with one light would pay for the last one's three. */
    if (source->is_kept && ++n_kept > params->lights)
      *source = (LfxSource){ 0 };
    source->fade =
        CLAMP (source->fade + (source->is_kept ? step : -step), 0, 1);
    total = MIN (total + source->fade, 1);
    sure = MAX (sure, source->fade * source->confidence);
  }
  self->confidence = MAX ((total + sure) / 2,
      lfx_min (doubtful, 0.49f) * MIN (0.5 + self->evidence, 1));
}

gboolean
lfx_source_tracker_advance (LfxSourceTracker *self, const LfxFrameParams *frame,
    const LfxHighlights *highlights, const LfxCameraMotion *motion)
{
  const LfxMeter *meter = highlights->meter;
  const float median = highlights->median + 0.05f;
  const gboolean is_blank = meter->cuts.is_blank && !highlights->is_cut_out &&
      (highlights->level < 0.15f || highlights->median > 0.85f);
  const gboolean afresh =
      !self->running || meter->is_cut || self->blank_time > BLANK_TIME;
  View view = { frame, highlights };
  float doubtful = 0;

  if (afresh) {
    *self = (LfxSourceTracker){ TRUE, .blank_time = is_blank ? G_MAXFLOAT : 0,
      .usual_median = median };
    doubtful = decide (self, &view);
    fade (self, frame, TRUE, doubtful);
    return TRUE;
  }

  view.is_flash = median > 1.25 * self->usual_median;
  self->usual_median = median +
      (self->usual_median - median) * lfx_frame_decay (frame, TRIAL_TIME);
  self->blank_time = is_blank ? self->blank_time + frame->elapsed : 0;
  lfx_camera_motion_carry (motion, self->rival);
  for (LfxSource *source = self->sources;
       source < self->sources + LFX_MAX_LIGHTS; source++) {
    lfx_camera_motion_carry (motion, source->position);
    lfx_camera_motion_carry (motion, source->goal);
    if (source->is_kept && source->is_certain &&
        lfx_rays_params (frame)->lights > 1)
      view.best_score = lfx_max (view.best_score, source->score);
  }
  for (gint i = 0; i < LFX_MAX_LIGHTS && !is_blank; i++) {
    if (self->sources[i].is_kept)
      watch (&self->sources[i], &view);
  }
  if (!is_blank)
    doubtful = try_rival (self, &view);
  fade (self, frame, FALSE, doubtful);
  return FALSE;
}

/* What a CPU effect draws on: the input, the output and the threads. The two
 * pictures may be the same memory. */
#pragma once

#include "core/effect.h"
#include "core/mask.h"
#include "core/survey.h"
#include "kernels/picture.h"

typedef struct {
  const LfxFrame *frame;
  LfxPicture input, output;
  LfxMask *mask;
  LfxPicture mask_picture; /* when the mask is present */
  LfxWorkers *workers;
} LfxCanvas;

/* An effect's CPU half. Its state starts as zeros. */
typedef struct {
  const LfxEffect *effect;
  gsize state_size;
  /* Writes every row of the output. */
  void (*render) (gpointer state, const LfxCanvas *canvas);
  /* Frees the state's memory. Rendering may go on afterwards. */
  void (*release) (gpointer state);
} LfxCpuRenderer;

/* Makes the output the input. */
void lfx_canvas_keep (const LfxCanvas *canvas);
void lfx_canvas_survey (const LfxCanvas *canvas, LfxSurvey *survey);

/* Two rows on their way to the output: chroma can span two. */
typedef struct {
  LfxRow rows[2];
  gint y, n_rows;
  LfxSpan columns; /* all, without a surround; else from an even one */
  gboolean has_alpha; /* set it after drawing alpha; else the input's stays */

  const LfxCanvas *canvas;
  LfxAccess input, output;
  LfxRow original;
  LfxPicture surround;
  gint end;
} LfxStrip;

void lfx_strip_init (LfxStrip *strip, const LfxCanvas *canvas,
    LfxWorker *worker, gint band);
/* Moves to the band's next rows, the first time to its first. */
gboolean lfx_strip_next (LfxStrip *strip);
void lfx_strip_read (LfxStrip *strip);
/* Applies the mix property. Spoils the rows' colours. */
void lfx_strip_write (LfxStrip *strip);

/* Makes the rest of the output one colour, which is quicker than drawing it.
 * Only the strip's columns need drawing then, and they may change from row to
 * row. Returns FALSE if the input would have to show through. */
gboolean lfx_strip_set_surround (LfxStrip *strip, LfxWorker *worker,
    guint color);

/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#include "bench/contenders.h"

#ifdef HAVE_GL
#include <gst/gl/gl.h>
#include <gst/gl/gstglfuncs.h>

static void
ask_name (GstGLContext *context, gpointer name)
{
  *(gchar **) name =
      g_strdup ((const gchar *) context->gl_vtable->GetString (GL_RENDERER));
}
#endif

gchar *
gl_renderer_name (void)
{
  gchar *name = NULL;

#ifdef HAVE_GL
  g_autoptr (GstGLDisplay) display = gst_gl_display_new ();
  g_autoptr (GstGLContext) context = gst_gl_context_new (display);

  if (context && gst_gl_context_create (context, NULL, NULL))
    gst_gl_context_thread_add (context, ask_name, &name);
#endif
  return name;
}

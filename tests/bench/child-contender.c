/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Two builds of a plugin, or two targets, cannot share a process. So the other
 * runs in a child: `bench serve`, which draws a frame for each byte it reads.
 */
#include "bench/contenders.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
  Contender contender;
  GPid child;
  gint requests, answers;
} Remote;

static gdouble
run_remote (Contender *contender)
{
  Remote *self = (Remote *) contender;
  gdouble time;

  if (write (self->requests, "", 1) != 1 ||
      read (self->answers, &time, sizeof time) != sizeof time)
    g_error ("a child cannot run %s", contender->label);
  return time;
}

static void
clear_remote (Contender *contender)
{
  Remote *self = (Remote *) contender;

  close (self->requests);
  close (self->answers);
  waitpid (self->child, NULL, 0);
}

Contender *
child_contender (const gchar *description, const GstVideoInfo *info,
    ElementOptions options)
{
  g_autoptr (GstCaps) caps = gst_video_info_to_caps (info);
  g_autofree gchar *caps_text = gst_caps_to_string (caps);
  g_autofree gchar *options_text = g_strdup_printf ("%d", options);
  const gchar *command[] = { "/proc/self/exe", "serve", caps_text, options_text,
    description, NULL };
  g_auto (GStrv) env = g_get_environ ();
  Remote *self = contender_new (sizeof (Remote), g_strdup (description),
      run_remote, clear_remote);

  if (options & OF_OTHER_BUILD) {
    g_autofree gchar *registry =
        g_build_filename (other_build (), "bench-registry.bin", NULL);

    env = g_environ_setenv (env, "GST_PLUGIN_PATH", other_build (), TRUE);
    env = g_environ_setenv (env, "GST_REGISTRY", registry, TRUE);
  }
  if (options & PORTABLE)
    env = g_environ_setenv (env, "LIGHTFX_PORTABLE", "1", TRUE);
  g_assert_true (g_spawn_async_with_pipes (NULL, (gchar **) command, env,
      G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &self->child, &self->requests,
      &self->answers, NULL, NULL));
  return &self->contender;
}

void
serve_frames (gchar **arguments)
{
  g_autoptr (GstCaps) caps = gst_caps_from_string (arguments[0]);
  g_autoptr (GPtrArray) contest = contest_new ();
  GstVideoInfo info;

  g_assert_true (gst_video_info_from_caps (&info, caps));

  Contender *element = element_contender (arguments[2], &info,
      (ElementOptions) g_ascii_strtoll (arguments[1], NULL, 10));

  g_assert_nonnull (element);
  g_ptr_array_add (contest, element);
  for (gchar request; read (STDIN_FILENO, &request, 1) == 1;) {
    gdouble time = element->run (element);

    g_assert_cmpint (write (STDOUT_FILENO, &time, sizeof time), ==,
        sizeof time);
  }
}

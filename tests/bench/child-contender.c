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
  g_autofree gchar *numbers =
      g_strdup_printf ("%d %d %d", info->width, info->height, options);
  const gchar *command[] = { "/proc/self/exe", "serve",
    GST_VIDEO_INFO_NAME (info), numbers, description, NULL };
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
  gchar *numbers = arguments[1];
  const gint width = (gint) g_ascii_strtoll (numbers, &numbers, 10);
  const gint height = (gint) g_ascii_strtoll (numbers, &numbers, 10);
  const GstVideoInfo info = video_info (arguments[0], width, height, NULL);
  g_autoptr (GPtrArray) contest = contest_new ();
  Contender *element = element_contender (arguments[2], &info,
      (ElementOptions) g_ascii_strtoll (numbers, NULL, 10));

  g_assert_nonnull (element);
  g_ptr_array_add (contest, element);
  for (gchar request; read (STDIN_FILENO, &request, 1) == 1;) {
    gdouble time = element->run (element);

    g_assert_cmpint (write (STDOUT_FILENO, &time, sizeof time), ==,
        sizeof time);
  }
}

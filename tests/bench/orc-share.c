/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Samples where the program is. Code that belongs to no file is ORC's. */
#define _GNU_SOURCE
#include "bench/orc-share.h"

#include <dlfcn.h>
#include <signal.h>
#include <sys/time.h>

#define N_SAMPLES 500

static gpointer samples[N_SAMPLES];
static gint n_samples;

static void
take_sample (int number, siginfo_t *info, void *data)
{
  const ucontext_t *context = data;
  const gint index = g_atomic_int_get (&n_samples);

  if (index == N_SAMPLES || !g_atomic_int_get (&element_is_drawing))
    return;
#if defined(__x86_64__)
  samples[index] = (gpointer) context->uc_mcontext.gregs[REG_RIP];
#elif defined(__aarch64__)
  samples[index] = (gpointer) context->uc_mcontext.pc;
#else
  (void) context;
#endif
  g_atomic_int_set (&n_samples, index + 1);
}

gdouble
orc_share (Contender *element)
{
  const struct sigaction action = { .sa_sigaction = take_sample,
    .sa_flags = SA_SIGINFO | SA_RESTART };
  gint n_in_orc = 0;

  element->run (element);
  g_atomic_int_set (&n_samples, 0);
  sigaction (SIGPROF, &action, NULL);
  setitimer (ITIMER_PROF, &(struct itimerval){ { 0, 1000 }, { 0, 1000 } },
      NULL);
  while (g_atomic_int_get (&n_samples) < N_SAMPLES)
    element->run (element);
  setitimer (ITIMER_PROF, &(struct itimerval){ 0 }, NULL);

  for (gint i = 0; i < N_SAMPLES; i++) {
    Dl_info file;

    n_in_orc += samples[i] && !dladdr (samples[i], &file);
  }
  return (gdouble) n_in_orc / N_SAMPLES;
}

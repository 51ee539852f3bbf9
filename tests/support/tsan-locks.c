/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* GLib's locks, queues and thread pools use futexes, which ThreadSanitizer
 * cannot see. These wrap them, and tell it what they put in order. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <gst/gst.h>
#include <sanitizer/tsan_interface.h>

#define FIND_REAL(name)                                                 \
  static __typeof__ (name) *found;                                      \
  __typeof__ (name) *real = __atomic_load_n (&found, __ATOMIC_RELAXED); \
  if (!real) {                                                          \
    real = dlsym (RTLD_NEXT, #name);                                    \
    __atomic_store_n (&found, real, __ATOMIC_RELAXED);                  \
  }

void
g_mutex_lock (GMutex *mutex)
{
  FIND_REAL (g_mutex_lock);
  real (mutex);
  __tsan_acquire (mutex);
}

void
g_mutex_unlock (GMutex *mutex)
{
  FIND_REAL (g_mutex_unlock);
  __tsan_release (mutex);
  real (mutex);
}

void
g_cond_wait (GCond *cond, GMutex *mutex)
{
  FIND_REAL (g_cond_wait);
  __tsan_release (mutex);
  real (cond, mutex);
  __tsan_acquire (mutex);
}

gboolean
g_cond_wait_until (GCond *cond, GMutex *mutex, gint64 end)
{
  FIND_REAL (g_cond_wait_until);
  __tsan_release (mutex);
  gboolean signalled = real (cond, mutex, end);
  __tsan_acquire (mutex);
  return signalled;
}

/* GstHarness hands its buffers over in such a queue. */
void
g_async_queue_push (GAsyncQueue *queue, gpointer item)
{
  FIND_REAL (g_async_queue_push);
  __tsan_release (item);
  real (queue, item);
}

static gpointer
acquired (gpointer item)
{
  if (item)
    __tsan_acquire (item);
  return item;
}

gpointer
g_async_queue_try_pop (GAsyncQueue *queue)
{
  FIND_REAL (g_async_queue_try_pop);
  return acquired (real (queue));
}

gpointer
g_async_queue_timeout_pop (GAsyncQueue *queue, guint64 timeout)
{
  FIND_REAL (g_async_queue_timeout_pop);
  return acquired (real (queue, timeout));
}

/* A pool recycles its buffers through a lock-free queue. They go back to it
 * inside GStreamer, so the unmapping before that stands for it. */
void
gst_buffer_unmap (GstBuffer *buffer, GstMapInfo *info)
{
  FIND_REAL (gst_buffer_unmap);
  __tsan_release (buffer);
  real (buffer, info);
}

GstFlowReturn
gst_buffer_pool_acquire_buffer (GstBufferPool *pool, GstBuffer **buffer,
    GstBufferPoolAcquireParams *params)
{
  FIND_REAL (gst_buffer_pool_acquire_buffer);
  GstFlowReturn flow = real (pool, buffer, params);
  if (flow == GST_FLOW_OK)
    __tsan_acquire (*buffer);
  return flow;
}

typedef struct {
  GstTaskPoolFunction func;
  gpointer data;
} Job;

static void
run_job (gpointer data)
{
  __tsan_acquire (data);

  Job job = *(Job *) data;
  g_free (data);
  job.func (job.data);
}

gpointer
gst_task_pool_push (GstTaskPool *pool, GstTaskPoolFunction func, gpointer data,
    GError **error)
{
  FIND_REAL (gst_task_pool_push);
  Job *job = g_new (Job, 1);

  *job = (Job){ func, data };
  __tsan_release (job);
  return real (pool, run_job, job, error);
}

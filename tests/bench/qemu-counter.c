/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A plugin for qemu-user that counts the instructions which a program runs
 * between two marks. At the second it prints, for each block of code,
 * "block COUNT OFFSET FILE". Threads share the counters, so draw on one. */
#include "bench/qemu-counter.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>

/* Debian has no header for version 1 of the interface. */
typedef uint64_t PluginId;
typedef void OnSyscall (PluginId id, unsigned cpu, int64_t number,
    uint64_t first, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t,
    uint64_t);
void qemu_plugin_register_vcpu_tb_trans_cb (PluginId id,
    void (*on_block) (PluginId, void *));
void qemu_plugin_register_vcpu_tb_exec_inline (void *block, int operation,
    void *counter, uint64_t step);
void qemu_plugin_register_vcpu_syscall_cb (PluginId id, OnSyscall *on_syscall);
size_t qemu_plugin_tb_n_insns (const void *block);
void *qemu_plugin_tb_get_insn (const void *block, size_t index);
void *qemu_plugin_insn_haddr (const void *instruction);
int qemu_plugin_install (PluginId id, const void *info, int argc, char **argv);

#define OPERATION_ADD 0

typedef struct {
  uint64_t address, n_instructions;
} Block;

const int qemu_plugin_version = 1;
static GSList *blocks;
G_LOCK_DEFINE_STATIC (blocks);

static void
add_block (PluginId id, void *code)
{
  Block *block = g_new0 (Block, 1);

  block->address =
      (uintptr_t) qemu_plugin_insn_haddr (qemu_plugin_tb_get_insn (code, 0));
  qemu_plugin_register_vcpu_tb_exec_inline (code, OPERATION_ADD,
      &block->n_instructions, qemu_plugin_tb_n_insns (code));
  G_LOCK (blocks);
  blocks = g_slist_prepend (blocks, block);
  G_UNLOCK (blocks);
}

/* @line is of /proc/self/maps: "START-END MODE OFFSET DEVICE INODE FILE". */
static void
report_mapping (gchar *line)
{
  const uint64_t start = g_ascii_strtoull (line, &line, 16);
  const uint64_t end = g_ascii_strtoull (line + 1, &line, 16);
  const uint64_t offset = g_ascii_strtoull (line + strlen (" rwxp "), NULL, 16);
  const gchar *file = strchr (line, '/');

  for (const GSList *item = blocks; item; item = item->next) {
    const Block *block = item->data;

    if (block->n_instructions && block->address >= start &&
        block->address < end)
      printf ("block %" PRIu64 " %#" PRIx64 " %s\n", block->n_instructions,
          block->address - start + offset, file ? file : "-");
  }
}

static void
report (void)
{
  g_autofree gchar *maps = NULL;

  if (!g_file_get_contents ("/proc/self/maps", &maps, NULL, NULL))
    g_error ("cannot read /proc/self/maps");

  g_auto (GStrv) lines = g_strsplit (g_strchomp (maps), "\n", -1);
  for (gchar **line = lines; *line; line++)
    report_mapping (*line);
  (void) fflush (stdout);
}

static void
watch_for_marks (PluginId id, unsigned cpu, int64_t number, uint64_t first,
    uint64_t a2, uint64_t a3, uint64_t a4, uint64_t a5, uint64_t a6,
    uint64_t a7, uint64_t a8)
{
  G_LOCK (blocks);
  if ((int32_t) first == COUNTER_START) {
    for (const GSList *item = blocks; item; item = item->next)
      ((Block *) item->data)->n_instructions = 0;
  } else if ((int32_t) first == COUNTER_REPORT) {
    report ();
  }
  G_UNLOCK (blocks);
}

int
qemu_plugin_install (PluginId id, const void *info, int argc, char **argv)
{
  qemu_plugin_register_vcpu_tb_trans_cb (id, add_block);
  qemu_plugin_register_vcpu_syscall_cb (id, watch_for_marks);
  return 0;
}

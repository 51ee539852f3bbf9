/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* A plugin for qemu-user that prints, as the program ends, how many
 * instructions it ran. Threads share the counter, so draw on one. */
#include <inttypes.h>
#include <stddef.h>
#include <stdio.h>

/* Debian has no header for version 1 of the interface. */
typedef uint64_t PluginId;
void qemu_plugin_register_vcpu_tb_trans_cb (PluginId id,
    void (*on_block) (PluginId, void *));
void qemu_plugin_register_vcpu_tb_exec_inline (void *block, int operation,
    void *counter, uint64_t step);
void qemu_plugin_register_atexit_cb (PluginId id,
    void (*on_exit) (PluginId, void *), void *data);
size_t qemu_plugin_tb_n_insns (const void *block);
int qemu_plugin_install (PluginId id, const void *info, int argc, char **argv);

#define OPERATION_ADD 0

const int qemu_plugin_version = 1;
static uint64_t n_instructions;

static void
count_block (PluginId id, void *block)
{
  qemu_plugin_register_vcpu_tb_exec_inline (block, OPERATION_ADD,
      &n_instructions, qemu_plugin_tb_n_insns (block));
}

static void
report (PluginId id, void *data)
{
  (void) fprintf (stderr, "instructions %" PRIu64 "\n", n_instructions);
}

int
qemu_plugin_install (PluginId id, const void *info, int argc, char **argv)
{
  qemu_plugin_register_vcpu_tb_trans_cb (id, count_block);
  qemu_plugin_register_atexit_cb (id, report, NULL);
  return 0;
}

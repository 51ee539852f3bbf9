/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* How the GL elements use GL, seen through hooks in the context's functions. */
#include "pipelines/numbered.h"

#include <gst/gl/gl.h>
#include <gst/gl/gstglfuncs.h>

#define GL_SOURCE                \
  "gltestsrc num-buffers=100 ! " \
  "video/x-raw(memory:GLMemory),width=64,height=48"

static GstGLContext *hooked;
static GstGLFuncs real;
static struct {
  gint shaders, allocations, draws, textures_alive;
  gint programs_alive, look_ups, read_backs;
} counts;

static void
count (gint *counter, gint n)
{
  g_autoptr (GThread) gl_thread = gst_gl_context_get_thread (hooked);

  fail_unless (!gl_thread || gl_thread == g_thread_self ());
  g_atomic_int_add (counter, n);
}

static void
compile_shader (GLuint shader)
{
  count (&counts.shaders, 1);
  real.CompileShader (shader);
}

static void
tex_image (GLenum target, GLint level, GLint internal, GLsizei width,
    GLsizei height, GLint border, GLenum layout, GLenum type,
    const void *texels)
{
  count (&counts.allocations, 1);
  real.TexImage2D (target, level, internal, width, height, border, layout, type,
      texels);
}

static void
gen_textures (GLsizei n, GLuint *ids)
{
  count (&counts.textures_alive, n);
  real.GenTextures (n, ids);
}

static void
delete_textures (GLsizei n, const GLuint *ids)
{
  count (&counts.textures_alive, -n);
  real.DeleteTextures (n, ids);
}

static void
draw_arrays (GLenum mode, GLint start, GLsizei n)
{
  count (&counts.draws, 1);
  real.DrawArrays (mode, start, n);
}

/* With no glupload, which makes a texture for every frame. */
static Player *
gl_player_new (const gchar *element, const gchar *settings)
{
  return player_new ("",
      GL_SOURCE
      " ! %s %s name=effect ! gldownload ! video/x-raw ! fakesink name=out %s",
      element, settings,
      element_takes_mask (element) ? GL_SOURCE " ! effect.mask" : "");
}

/* Gives @player a display, and returns a context on it. */
static GstGLContext *
provide_display (Player *player)
{
  g_autoptr (GstGLDisplay) display = gst_gl_display_new ();
  g_autoptr (GstContext) offer =
      gst_context_new (GST_GL_DISPLAY_CONTEXT_TYPE, TRUE);
  GstGLContext *context = gst_gl_context_new (display);

  fail_unless (gst_gl_context_create (context, NULL, NULL));
  gst_context_set_gl_display (offer, display);
  gst_element_set_context (player->pipeline, offer);
  return context;
}

/* Makes @context the one that elements find, and returns its functions. */
static GstGLFuncs *
hook (GstGLContext *context)
{
  hooked = context;
  real = *context->gl_vtable;
  GST_OBJECT_LOCK (context->display);
  fail_unless (gst_gl_display_add_context (context->display, context));
  GST_OBJECT_UNLOCK (context->display);
  return context->gl_vtable;
}

static GstPadProbeReturn
note_context (GstPad *pad, GstPadProbeInfo *probe, gpointer context)
{
  const GstGLBaseMemory *memory =
      (gpointer) gst_buffer_peek_memory (probe->data, 0);

  gst_object_replace (context, GST_OBJECT (memory->context));
  return GST_PAD_PROBE_REMOVE;
}

GST_START_TEST (shares_textures_with_the_applications_context)
{
  g_autoptr (Player) player = gl_player_new (element_name (__i__), "");
  g_autoptr (GstGLContext) own = provide_display (player);
  g_autoptr (GstGLContext) used = NULL;
  g_autoptr (GstContext) offer = gst_context_new ("gst.gl.app_context", TRUE);

  gst_structure_set (gst_context_writable_structure (offer), "context",
      GST_TYPE_GL_CONTEXT, own, NULL);
  gst_element_set_context (player->pipeline, offer);
  gst_pad_add_probe (pad_of (player->element, "src"), GST_PAD_PROBE_TYPE_BUFFER,
      note_context, &used, NULL);
  player_run (player);
  fail_unless (used->display == own->display);
  fail_unless (used != own && gst_gl_context_can_share (used, own));
}
GST_END_TEST;

static gint shaders_at_start, allocations_at_start;

static GstPadProbeReturn
note_counts (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  shaders_at_start = g_atomic_int_get (&counts.shaders);
  allocations_at_start = g_atomic_int_get (&counts.allocations);
  return GST_PAD_PROBE_REMOVE;
}

GST_START_TEST (makes_nothing_per_frame_and_frees_all_on_stop)
{
  const gchar *element = element_name (__i__);
  g_autoptr (Player) player = gl_player_new (element,
      strstr (element, "nightvision")
          ? "persistence=1 keyframes=\"scale 0:1 3:2\""
          : strstr (element, "nightgoggles")
          ? "keyframes=\"lens-radius 0:0.1 3:2\""
          : strstr (element, "godrays")
          ? "light-mode=track keyframes=\"length 0:1 3:0.1\""
          : "");
  g_autoptr (GstGLContext) context = provide_display (player);
  GstGLFuncs *gl = hook (context);

  gl->CompileShader = compile_shader;
  gl->TexImage2D = tex_image;
  gl->GenTextures = gen_textures;
  gl->DeleteTextures = delete_textures;
  gl->DrawArrays = draw_arrays;

  gst_pad_add_probe (pad_of (player->element, "src"), GST_PAD_PROBE_TYPE_BUFFER,
      note_counts, NULL, NULL);
  player_run (player);
  player_set_state (player, GST_STATE_NULL);

  fail_unless (
      counts.draws >= 100 && shaders_at_start > 0 && allocations_at_start > 0);
  fail_unless_equals_int (counts.shaders, shaders_at_start);
  /* The pools of the sources and the element may each still grow a little. */
  fail_unless (counts.allocations - allocations_at_start <= 8, "%d textures",
      counts.allocations - allocations_at_start);
  fail_unless_equals_int (counts.textures_alive, 0);
  *gl = real;
}
GST_END_TEST;

static GLint
get_uniform_location (GLuint program, const char *name)
{
  count (&counts.look_ups, 1);
  return real.GetUniformLocation (program, name);
}

static void
read_pixels (GLint x, GLint y, GLsizei width, GLsizei height, GLenum layout,
    GLenum type, GLvoid *texels)
{
  count (&counts.read_backs, 1);
  real.ReadPixels (x, y, width, height, layout, type, texels);
}

static GLuint
create_program (void)
{
  count (&counts.programs_alive, 1);
  return real.CreateProgram ();
}

static void
delete_program (GLuint program)
{
  count (&counts.programs_alive, -1);
  real.DeleteProgram (program);
}

/* What the frames after the first have cost. */
typedef struct {
  gint n_frames, most_read_backs, most_programs;
  gint late_shaders, late_look_ups;
  gint load_at; /* the frame before which a preset is loaded, or 0 */
  const gchar *preset;
} Costs;

static GstPadProbeReturn
note_costs (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  Costs *costs = data;

  if (costs->n_frames > costs->load_at) {
    costs->late_shaders += counts.shaders;
    costs->late_look_ups += counts.look_ups;
    costs->most_read_backs = MAX (costs->most_read_backs, counts.read_backs);
  }
  costs->most_programs = MAX (costs->most_programs, counts.programs_alive);
  counts.shaders = counts.look_ups = counts.read_backs = 0;
  if (++costs->n_frames == costs->load_at)
    g_object_set (GST_PAD_PARENT (pad), "preset", costs->preset, NULL);
  return GST_PAD_PROBE_OK;
}

/* The picture moves and is noisy, and nothing but @effect draws or reads. */
static void
count_costs (Costs *costs, const gchar *effect, gint n_frames)
{
  g_autoptr (Player) player = player_new ("",
      "videotestsrc num-buffers=%d ! "
      "video/x-raw,format=RGBA,width=320,height=180,framerate=30/1 ! "
      "glupload ! %s name=effect ! fakesink",
      n_frames, effect);
  g_autoptr (GstGLContext) context = provide_display (player);
  GstGLFuncs *gl = hook (context);

  gl->CompileShader = compile_shader;
  gl->GetUniformLocation = get_uniform_location;
  gl->ReadPixels = read_pixels;
  gl->CreateProgram = create_program;
  gl->DeleteProgram = delete_program;
  gst_pad_add_probe (pad_of (player->element, "src"), GST_PAD_PROBE_TYPE_BUFFER,
      note_costs, costs, NULL);
  player_run (player);
  player_set_state (player, GST_STATE_NULL);
  *gl = real;
  fail_unless_equals_int (costs->n_frames, n_frames);
  fail_unless_equals_int (counts.programs_alive, 0);
}

static const gchar *const metered_looks[] = {
  "glnightvision preset=auto",
  "glnightgoggles preset=auto",
  "glgodrays preset=auto",
  ("glgodrays light-mode=track definition=1 "
   "keyframes=\"threshold 0:0.2 0.3:0.8\""),
};

GST_START_TEST (a_frame_reads_back_once_and_looks_nothing_up)
{
  Costs costs = { 0 };

  count_costs (&costs, metered_looks[__i__], 10);
  fail_unless_equals_int (costs.most_read_backs, 1);
  fail_unless_equals_int (costs.late_look_ups, 0);
  fail_unless_equals_int (costs.late_shaders, 0);
}
GST_END_TEST;

static const gchar *const animations[] = {
  "glnightgoggles preset=power-on",
  "glnightgoggles preset=power-off",
  "glnightgoggles keyframes=\"blur 0:0 0.6:0.05\"",
  "glnightgoggles keyframes=\"mix 0.2:0 0.4:1\"",
  "glnightvision keyframes=\"honeycomb 0.2:0 0.4:1; blemishes 0.3:1 0.5:0\"",
  "glnightvision keyframes=\"denoise 0.2:0 0.4:1; contrast 0.1:1 0.2:2 0.3:2\"",
  "glgodrays keyframes=\"length 0:0 0.4:1; blend 0:add 0.5:screen\"",
  "glgodrays light-mode=direction keyframes=\"light-azimuth 0:170 0.5:0\"",
  "glgodrays keyframes=\"mix 0.2:0 0.4:1\"",
  "glgodrays keyframes=\"intensity 0.1:0 0.2:1; streaks 0.3:0 0.4:1\"",
};

GST_START_TEST (an_animation_compiles_nothing_after_its_first_frame)
{
  Costs costs = { 0 };

  count_costs (&costs, animations[__i__], 20);
  fail_unless (costs.most_programs > 0);
  fail_unless_equals_int (costs.late_shaders, 0);
}
GST_END_TEST;

GST_START_TEST (a_transition_is_compiled_when_it_is_loaded)
{
  Costs costs = { .load_at = 3, .preset = "power-off" };

  count_costs (&costs, "glnightgoggles preset=green", 22);
  fail_unless_equals_int (costs.late_shaders, 0);
}
GST_END_TEST;

/* The manual's bound. Six properties count in binary, a step for each frame.
 */
GST_START_TEST (keeps_64_shaders_at_most)
{
  const gchar *const switches[] = { "infrared", "shoulder", "local-gain",
    "persistence", "halo", "denoise" };
  g_autoptr (GString) effect = g_string_new ("glnightvision keyframes=\"");
  const gint n_frames = 64;
  Costs costs = { 0 };

  for (guint i = 0; i < G_N_ELEMENTS (switches); i++) {
    g_string_append_printf (effect, "%s%s", i > 0 ? "; " : "", switches[i]);
    for (gint frame = 0; frame < n_frames; frame++)
      g_string_append_printf (effect, " %d.%03d:%d", frame / 30,
          frame % 30 * 1000 / 30, frame >> i & 1);
  }
  count_costs (&costs, g_string_append (effect, "\"")->str, n_frames);
  fail_unless_equals_int (costs.most_programs, 64);
}
GST_END_TEST;

static gint allocations_left;

/* GL refuses a negative size as it would one that it has no memory for. */
static void
scarce_tex_image (GLenum target, GLint level, GLint internal, GLsizei width,
    GLsizei height, GLint border, GLenum layout, GLenum type,
    const void *texels)
{
  real.TexImage2D (target, level, internal,
      g_atomic_int_add (&allocations_left, -1) > 0 ? width : -1, height, border,
      layout, type, texels);
}

static Player *
scarce_player_new (const gchar *element, gint n_allocations)
{
  Player *player = player_new ("",
      "gltestsrc name=source ! video/x-raw(memory:GLMemory),width=64,height=48 "
      "! %s name=effect ! fakesink",
      element);

  hook (provide_display (player))->TexImage2D = scarce_tex_image;
  g_atomic_int_set (&allocations_left, n_allocations);
  return player;
}

static GstPadProbeReturn
limit_allocations (GstPad *pad, GstPadProbeInfo *probe, gpointer n)
{
  g_atomic_int_set (&allocations_left, GPOINTER_TO_INT (n));
  return GST_PAD_PROBE_REMOVE;
}

/* The output is the first texture to fail, and then the effect's own.
 */
GST_START_TEST (a_texture_that_is_refused_is_an_error)
{
  for (gint n_granted = 0; n_granted < 2; n_granted++) {
    g_autoptr (Player) player = scarce_player_new (element_name (__i__), 1000);
    g_autoptr (GstGLContext) context = hooked;

    g_object_set (player_get (player, "source"), "num-buffers", 1, NULL);
    gst_pad_add_probe (video_pad_of (player->element),
        GST_PAD_PROBE_TYPE_BUFFER, limit_allocations,
        GINT_TO_POINTER (n_granted), NULL);
    gst_element_set_state (player->pipeline, GST_STATE_PLAYING);

    GstMessage *message =
        player_take_message (player, GST_MESSAGE_ERROR | GST_MESSAGE_EOS);
    /* An effect of one pass has none of its own. */
    if (n_granted > 0 && g_atomic_int_get (&allocations_left) == 0) {
      fail_unless_equals_int (GST_MESSAGE_TYPE (message), GST_MESSAGE_EOS);
      gst_message_unref (message);
      return;
    }
    fail_unless (GST_MESSAGE_SRC (message) == GST_OBJECT (player->element));
    assert_message_says (message, "texture", "on the CPU");
  }
}
GST_END_TEST;

static void
tex_image_but_small (GLenum target, GLint level, GLint internal, GLsizei width,
    GLsizei height, GLint border, GLenum layout, GLenum type,
    const void *texels)
{
  real.TexImage2D (target, level, internal, width == 7 ? -1 : width, height,
      border, layout, type, texels);
}

GST_START_TEST (an_image_that_is_refused_while_playing_is_a_warning)
{
  g_autoptr (Player) player = scarce_player_new ("glnightvision", 0);
  g_autoptr (GstGLContext) context = hooked;
  g_autoptr (Picture) image = picture_new (7, 5);
  const gchar *path = scratch_file ("layer.png");

  context->gl_vtable->TexImage2D = tex_image_but_small;
  picture_save (image, path);
  player_set_state (player, GST_STATE_PAUSED);
  g_object_set (player->element, "vignette-location", path, NULL);
  player_set_state (player, GST_STATE_PLAYING);
  assert_message_says (player_take_message (player, GST_MESSAGE_WARNING),
      "7x5 could not be allocated", "image is left out");
  gst_element_send_event (player->pipeline, gst_event_new_eos ());
  player_await (player, GST_MESSAGE_EOS);
}
GST_END_TEST;

static gint n_waits, n_sync_points;

static void
count_wait (GstGLSyncMeta *meta, GstGLContext *context)
{
  g_atomic_int_inc (&n_waits);
}

static GstPadProbeReturn
replace_sync_meta (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  GstMemory *memory = gst_buffer_get_memory (probe->data, 0);
  GstBuffer *buffer = gst_buffer_new ();

  gst_buffer_copy_into (buffer, probe->data, GST_BUFFER_COPY_TIMESTAMPS, 0, -1);
  gst_buffer_append_memory (buffer, memory);
  gst_buffer_add_gl_sync_meta (((GstGLBaseMemory *) memory)->context, buffer)
      ->wait_gl = count_wait;
  gst_buffer_unref (probe->data);
  probe->data = buffer;
  return GST_PAD_PROBE_OK;
}

/* Takes the fence away, so that each frame must bring its own. */
static GstPadProbeReturn
count_sync_point (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  GstGLSyncMeta *meta = gst_buffer_get_gl_sync_meta (probe->data);

  n_sync_points += meta && meta->data;
  if (meta)
    meta->data = NULL;
  return GST_PAD_PROBE_OK;
}

GST_START_TEST (waits_for_each_input_and_fences_each_output)
{
  g_autoptr (Player) player = gl_player_new (element_name (__i__), "");

  for (const GList *pad = player->element->sinkpads; pad; pad = pad->next)
    gst_pad_add_probe (pad->data, GST_PAD_PROBE_TYPE_BUFFER, replace_sync_meta,
        NULL, NULL);
  gst_pad_add_probe (pad_of (player->element, "src"), GST_PAD_PROBE_TYPE_BUFFER,
      count_sync_point, NULL, NULL);
  player_run (player);
  fail_unless_equals_int (n_waits, 100 * player->element->numsinkpads);
  fail_unless_equals_int (n_sync_points, 100);
}
GST_END_TEST;

static void
set_row_lengths (GstGLContext *context, gpointer length)
{
  context->gl_vtable->PixelStorei (GL_PACK_ROW_LENGTH,
      GPOINTER_TO_INT (length));
  context->gl_vtable->PixelStorei (GL_UNPACK_ROW_LENGTH,
      GPOINTER_TO_INT (length));
}

static GstPadProbeReturn
leave_row_lengths (GstPad *pad, GstPadProbeInfo *probe, gpointer length)
{
  const GstGLBaseMemory *memory =
      (gpointer) gst_buffer_peek_memory (probe->data, 0);

  gst_gl_context_thread_add (memory->context, set_row_lengths, length);
  return GST_PAD_PROBE_OK;
}

/* GStreamer 1.28 does, after moving a frame with padded rows. */
GST_START_TEST (ignores_row_lengths_that_others_leave_set)
{
  g_autoptr (Player) clean = gl_player_new ("glnightvision", "auto-gain=true");
  g_autoptr (Player) dirty = gl_player_new ("glnightvision", "auto-gain=true");

  gst_pad_add_probe (video_pad_of (dirty->element), GST_PAD_PROBE_TYPE_BUFFER,
      leave_row_lengths, GINT_TO_POINTER (1000), NULL);
  gst_pad_add_probe (pad_of (dirty->element, "src"), GST_PAD_PROBE_TYPE_BUFFER,
      leave_row_lengths, NULL, NULL);
  player_run (clean);
  player_run (dirty);
  fail_unless (players_psnr (clean, dirty) > 100);
}
GST_END_TEST;

static void
assert_first_error_says (const gchar *element, const gchar *cause)
{
  g_autoptr (Player) player =
      player_new (element, WHITE_SOURCE " ! " AT_30 TO_OUT);
  g_autofree gchar *advice =
      g_strconcat ("the element ", element + strlen ("gl"), NULL);

  player_set_state (player, GST_STATE_PLAYING);
  assert_message_says (player_take_message (player, GST_MESSAGE_ERROR), cause,
      advice);
  fail_unless_equals_int (player_count (player), 0);
}

GST_START_TEST (old_gles_is_an_error_that_names_the_cpu_element)
{
  g_setenv ("GST_GL_API", "gles2", TRUE);
  g_setenv ("MESA_GLES_VERSION_OVERRIDE", "2.0", TRUE);
  assert_first_error_says (element_name (__i__), "OpenGL ES 2.0 is too old");
}
GST_END_TEST;

GST_START_TEST (old_gl_is_an_error_that_names_the_cpu_element)
{
  g_setenv ("GST_GL_API", "opengl", TRUE);
  g_setenv ("MESA_GL_VERSION_OVERRIDE", "3.0", TRUE);
  assert_first_error_says (element_name (__i__), "OpenGL 3.0 is too old");
}
GST_END_TEST;

GST_START_TEST (gl_without_vertex_arrays_is_an_error)
{
  g_setenv ("GST_GL_API", "opengl", TRUE);
  g_setenv ("MESA_GL_VERSION_OVERRIDE", "3.1", TRUE);
  g_setenv ("MESA_EXTENSION_OVERRIDE", "-GL_ARB_vertex_array_object", TRUE);
  assert_first_error_says (element_name (__i__), "no vertex array objects");
}
GST_END_TEST;

/* As on a Raspberry Pi 4, and with Panfrost. */
GST_START_TEST (opengl_3_1_gives_the_twins_picture)
{
  const gchar *text = "videotestsrc num-buffers=2 ! " AT_30 TO_OUT;
  g_autoptr (Player) cpu =
      player_new (element_name (__i__) + strlen ("gl"), "%s", text);
  g_autoptr (Player) oldest = player_new (element_name (__i__), "%s", text);
  g_autoptr (GstGLContext) used = NULL;

  g_setenv ("GST_GL_API", "opengl", TRUE);
  g_setenv ("MESA_GL_VERSION_OVERRIDE", "3.1", TRUE);
  g_unsetenv ("MESA_EXTENSION_OVERRIDE");
  gst_pad_add_probe (pad_of (oldest->element, "src"), GST_PAD_PROBE_TYPE_BUFFER,
      note_context, &used, NULL);
  player_run (oldest);
  fail_unless (gst_gl_context_check_gl_version (used, GST_GL_API_ANY, 3, 1));
  fail_if (gst_gl_context_check_gl_version (used, GST_GL_API_ANY, 3, 2));
  player_run (cpu);
  fail_unless (players_psnr (cpu, oldest) > 35);
}
GST_END_TEST;

GST_START_TEST (no_gl_is_an_error_that_names_the_cpu_element)
{
  g_setenv ("GST_GL_PLATFORM", "none", TRUE);
  assert_first_error_says (element_name (__i__), "There is no GL");
}
GST_END_TEST;

GST_START_TEST (both_plugins_load_in_either_order)
{
  const gchar *names[] = { "lightfx", "lightfxgl" };

  for (gint i = 0; i < 2; i++) {
    g_autoptr (GstPlugin) listed =
        gst_registry_find_plugin (gst_registry_get (), names[i ^ __i__]);

    fail_if (gst_plugin_is_loaded (listed));
    gst_object_unref (gst_plugin_load (listed));
  }
  for (gint i = 0; i < n_elements (); i++) {
    const gchar *text = "videotestsrc num-buffers=2 ! " AT_30 TO_OUT;
    g_autoptr (Player) gl = player_new (element_name (i), "%s", text);
    g_autoptr (Player) cpu =
        player_new (element_name (i) + strlen ("gl"), "%s", text);

    player_set_state (gl, GST_STATE_PLAYING);
    player_run (cpu);
    player_run (gl);
    fail_unless (players_psnr (cpu, gl) > 35);
  }
}
GST_END_TEST;

static Suite *
gl_context_suite (void)
{
  Suite *suite = suite_create ("gl-context");
  TCase *tcase = add_case (suite);

  add_for_elements (tcase, shares_textures_with_the_applications_context);
  add_for_elements (tcase, makes_nothing_per_frame_and_frees_all_on_stop);
  tcase_add_loop_test (tcase, a_frame_reads_back_once_and_looks_nothing_up, 0,
      G_N_ELEMENTS (metered_looks));
  tcase_add_loop_test (tcase,
      an_animation_compiles_nothing_after_its_first_frame, 0,
      G_N_ELEMENTS (animations));
  tcase_add_test (tcase, a_transition_is_compiled_when_it_is_loaded);
  tcase_add_test (tcase, keeps_64_shaders_at_most);
  add_for_elements (tcase, a_texture_that_is_refused_is_an_error);
  tcase_add_test (tcase, an_image_that_is_refused_while_playing_is_a_warning);
  add_for_elements (tcase, waits_for_each_input_and_fences_each_output);
  tcase_add_test (tcase, ignores_row_lengths_that_others_leave_set);
  if (GST_GL_HAVE_GLES2)
    add_for_elements (tcase, old_gles_is_an_error_that_names_the_cpu_element);
  add_for_elements (tcase, old_gl_is_an_error_that_names_the_cpu_element);
  add_for_elements (tcase, gl_without_vertex_arrays_is_an_error);
  add_for_elements (tcase, opengl_3_1_gives_the_twins_picture);
  add_for_elements (tcase, no_gl_is_an_error_that_names_the_cpu_element);
  tcase_add_loop_test (tcase, both_plugins_load_in_either_order, 0, 2);
  return suite;
}

GST_CHECK_MAIN (gl_context);

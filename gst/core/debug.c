#include "core/debug.h"

GST_DEBUG_CATEGORY (lfx_debug);

void
lfx_debug_init (void)
{
  GST_DEBUG_CATEGORY_INIT (lfx_debug, "lightfx", 0, "Light effects");
}

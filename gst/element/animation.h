/* Turns parsed keyframes into ordinary GstController bindings. */
#pragma once

#include "core/keyframes.h"

/* Takes @bindings off @object, then binds @tracks and lists them there. */
void lfx_animation_replace (GstObject *object, GPtrArray *bindings,
    const GArray *tracks);

// Macros of Qt and Unreal that a user may have defined first, each as something that cannot compile.
#pragma once

#define forever @
#define foreach @
#define slots @
#define signals @
#define emit @
#define check(...) @
#define verify(...) @
#define ensure(...) @
#define PI @

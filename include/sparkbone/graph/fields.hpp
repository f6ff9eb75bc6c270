#pragma once

// A `FieldTable` for each part of a `GraphDesc`, with its help, units and limits.

#include <sparkbone/graph/detail/desc_fields.hpp>

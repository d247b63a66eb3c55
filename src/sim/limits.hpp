#pragma once

#include <string>

#include "base/diagnostic.hpp"

namespace pfx {

/// The limits that a big machine could pass, and that `--limit NAME=N` therefore raises.
struct Limits {
  double frames = 1e5;
  double ticks = 1e7;             ///< also bounds blur passes
  double births = 1e9;            ///< dropped ones too
  double particles = 8e6;         ///< alive at once; one with a trail counts as several
  double pixels = 8192.0 * 8192;  ///< of a frame, after supersampling
  double cells = 32e6;            ///< of a volume
  double takes = 1e4;             ///< of a scene with a matrix or directions
};

/// Sets a limit from "NAME=N". Throws an input Error.
void set_limit(Limits& limits, const std::string& text);

/// If `amount` passes the limit, throws an input Error that says "`cause` asks for ...".
void enforce(const Limits& limits, double Limits::*limit, double amount, const std::string& cause,
             const Location& where);

}  // namespace pfx

#include "sim/limits.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "base/text.hpp"

namespace pfx {
namespace {

struct NamedLimit {
  const char* name;
  double Limits::*member;
  const char* noun;
  double ceiling;  ///< what the program's own counters can hold
};

constexpr std::array kNamedLimits{
    NamedLimit{"frames", &Limits::frames, "frames", 1e9},
    NamedLimit{"ticks", &Limits::ticks, "steps", 1e15},
    NamedLimit{"births", &Limits::births, "births", 1e15},
    NamedLimit{"particles", &Limits::particles, "particles at once", 1e9},
    NamedLimit{"pixels", &Limits::pixels, "pixels a frame", 1e9},
    NamedLimit{"cells", &Limits::cells, "cells", 1e9},
    NamedLimit{"takes", &Limits::takes, "takes", 1e9},
};

}  // namespace

void set_limit(Limits& limits, const std::string& text) {
  const auto parts = split(text, '=');
  for (const NamedLimit& limit : kNamedLimits) {
    const auto value = parse_number(parts.back());
    if (parts.size() == 2 && parts[0] == limit.name && value && *value >= 1 &&
        *value <= limit.ceiling) {
      limits.*limit.member = *value;
      return;
    }
  }
  throw Error(
      Failure::input,
      fmt::format(
          "--limit takes frames=N, particles=N, pixels=N, cells=N or takes=N up to 1e9, or ticks=N "
          "or births=N up to 1e15; not '{}'",
          text));
}

void enforce(const Limits& limits, double Limits::*limit, double amount, const std::string& cause,
             const Location& where) {
  for (const NamedLimit& named : kNamedLimits) {
    if (named.member == limit && !(amount <= limits.*limit)) {
      throw Error(Failure::input,
                  fmt::format("{} asks for {:.9g} {}, and the limit is {:.9g}; ask for fewer, or "
                              "to raise it, use --limit {}=N",
                              cause, std::ceil(amount), named.noun, limits.*limit, named.name),
                  where);
    }
  }
}

}  // namespace pfx

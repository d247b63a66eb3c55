#include "pipeline/variants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "base/wildcards.hpp"
#include "output/names.hpp"

namespace pfx {
namespace {

/// Each of the first with each of the second, which is applied later.
std::vector<Variant> product_of(const std::vector<Variant>& first,
                                const std::vector<Variant>& second) {
  std::vector<Variant> all;
  for (const Variant& a : first) {
    for (const Variant& b : second) {
      Variant& both = all.emplace_back(a);
      both.name += (a.name.empty() || b.name.empty() ? "" : "_") + b.name;
      both.set.insert(both.set.end(), b.set.begin(), b.set.end());
      both.where = b.name.empty() ? a.where : b.where;
    }
  }
  return all;
}

std::string name_to_pick(const Variant& variant) {
  return variant.name.empty() ? std::string(kBaseVariant) : variant.name;
}

}  // namespace

std::vector<Variant> variants_of(const Scene& scene) {
  std::vector<Variant> all{{}};
  for (const Axis& axis : scene.matrix) {
    all = product_of(all, axis.choices);
  }
  std::vector<Variant> own{{}};
  own.insert(own.end(), scene.variants.begin(), scene.variants.end());
  all = product_of(all, own);
  std::set<std::string> names;
  for (const Variant& variant : all) {
    if (!names.insert(variant.name).second) {
      throw Error(
          Failure::input,
          fmt::format("two combinations would be named '{}'; rename a choice", variant.name),
          variant.where);
    }
  }
  return all;
}

double count_variants(const Scene& scene) {
  auto count = static_cast<double>(1 + scene.variants.size());
  for (const Axis& axis : scene.matrix) {
    count *= static_cast<double>(axis.choices.size());
  }
  return count;
}

bool is_picked(const Variant& variant, const std::vector<std::string>& patterns) {
  const std::string name = name_to_pick(variant);
  return patterns.empty() || std::ranges::any_of(patterns, [&](const std::string& pattern) {
           return pattern == name || matches_wildcards(pattern, name);
         });
}

void check_picks_any(const std::string& pattern, const std::vector<Variant>& variants,
                     const Location& where) {
  constexpr size_t kMostListed = 12;
  if (std::ranges::any_of(variants,
                          [&](const Variant& variant) { return is_picked(variant, {pattern}); })) {
    return;
  }
  std::vector<std::string> names;
  for (const Variant& variant : variants) {
    if (std::ranges::count(names, name_to_pick(variant)) == 0) {
      names.push_back(name_to_pick(variant));
    }
  }
  const std::string hint = did_you_mean(pattern, names);
  if (names.size() > kMostListed) {
    names.resize(kMostListed);
    names.emplace_back("...");
  }
  throw Error(Failure::input,
              fmt::format("--variant '{}' picks nothing{}", pattern,
                          hint.empty() ? "; there are " + join(names, ", ") : hint),
              where);
}

void warn_of_lost_overrides(const Overrides& options, const std::vector<const Variant*>& variants,
                            Diagnostics& warnings) {
  for (auto option = options.begin(); option != options.end(); ++option) {
    const auto replaces = [&](const Node::Entry& later) {
      // Removing an item by its number twice removes two.
      return later.key == option->key && later.value.kind != Node::Kind::null &&
             !(later.value == option->value);
    };
    const auto is_replaced_by = [&](const Variant* variant) {
      return std::ranges::any_of(variant->set, replaces);
    };
    if (std::any_of(option + 1, options.end(), replaces)) {
      warnings.warning(
          option->where,
          fmt::format("this has no effect, since a later option sets '{}' too", option->key));
    } else if (!variants.empty() && std::ranges::all_of(variants, is_replaced_by)) {
      warnings.warning(option->where,
                       fmt::format("this has no effect, since the 'matrix' or a variant sets '{}' "
                                   "in all that is baked, as in '{}'",
                                   option->key, variants.front()->name));
    }
  }
}

}  // namespace pfx

#include "gas/swelling.hpp"

namespace pfx {

BurnSums& BurnSums::operator+=(const BurnSums& other) {
  charge += other.charge;
  burnt += other.burnt;
  made += other.made;
  growth += other.growth;
  return *this;
}

Swelling::Correction Swelling::settle(const BurnSums& sums, const Reaction& reaction) {
  const GasSettings& settings = reaction.settings;
  charge_ = sums.charge;
  const double gain = sums.made > 0 ? std::min(sums.burnt / sums.made, 4.0) : 1;
  const double swelling = rich_.x * reaction.burning;
  rich_ = {rich_.x - swelling, rich_.y * (1 - reaction.burning),
           (rich_.z + rich_.y * reaction.burning * settings.burn_smoke) * reaction.smoke_left,
           rich_.w};
  // Fuel that waits for its ignition does not burn all alike.
  if (settings.ignition > 0 || !(charge_ > 1e-9) || !(rich_.x > 1e-9)) {
    return {static_cast<float>(gain)};
  }
  // The gas that would hold all the charge if it were unmixed.
  const double volume = charge_ / rich_.x;
  const double share = std::min(swelling, 1.0);
  const glm::dvec3 wanted =
      glm::dvec3(rich_.z, rich_.y, rich_.x) * (volume * share * (1 + share / 2));
  const glm::dvec3 added = glm::clamp((wanted - sums.growth * gain) * rich_.w / charge_, -1e3, 1e3);
  charge_ *= 1 + added.z;
  return {static_cast<float>(gain), {added.x, 0, added.y, added.z}};
}

void Swelling::add(const GivenFuel& given) {
  if (given.charge > 0) {
    const double had = std::max(charge_, 0.0);
    rich_ = (rich_ * had + given.moments + RichFuel(0, 0, rich_.z * given.refilled, 0)) /
            (had + given.charge);
  }
}

}  // namespace pfx

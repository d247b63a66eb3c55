#include "jobs/checked_scene.hpp"

#include "base/os/system.hpp"

namespace pfx {

CheckedScene::CheckedScene(SceneFile file, ImportOptions import, TakeOptions options,
                           std::vector<Take> takes)
    : file_(std::move(file)),
      import_(std::move(import)),
      options_(std::move(options)),
      infos_(takes.size()),
      takes_(std::move(takes)) {
  std::ranges::transform(takes_, infos_.begin(), &Take::info);
}

std::optional<double> CheckedScene::scale_to_share(Studio& studio, Job& job,
                                                   Diagnostics& warnings) {
  if (!infos_.front().fitted) {
    return std::nullopt;
  }
  reload(job);
  const Scene& scene = *takes_.front().scene;
  std::optional<double> scale;
  if (scene.camera.projection == Projection::orthographic &&
      scene.sheet.value_or(SheetBlock()).fit != SheetFit::each_effect) {
    const Stopwatch watch;
    fit_changed(studio, takes_, job.framings(), warnings);
    job.add_fit_time(watch.seconds());
    scale = takes_.front().info.pixels_per_unit;
  }
  release();
  return scale;
}

void CheckedScene::fit(Studio& studio, Job& job, Diagnostics& warnings) {
  if (std::ranges::any_of(infos_, &SequenceInfo::fitted)) {
    takes(studio, job, warnings);
  }
}

std::vector<Take>& CheckedScene::takes(Studio& studio, Job& job, Diagnostics& warnings) {
  if (takes_.empty()) {
    reload(job);
  }
  const Stopwatch watch;
  fit_changed(studio, takes_, job.framings(), warnings, widen_);
  zoom_changed(studio, takes_, job.framings());
  job.add_fit_time(watch.seconds());
  for (size_t i = 0; i < takes_.size(); ++i) {
    takes_[i].info.frames = infos_[i].frames;
    infos_[i] = takes_[i].info;
  }
  return takes_;
}

void CheckedScene::reload(Job& job) {
  os::return_freed_memory();
  Diagnostics said_before;
  std::vector<Take> takes;
  job.with_scene(file_, import_, said_before, [&](const SceneSource& source, Diagnostics& notes) {
    takes = make_takes(source, options_, notes);
  });
  const auto is_same = [](const Take& take, const SequenceInfo& info) {
    return take.info.inputs_hash == info.inputs_hash && take.info.name == info.name;
  };
  if (!std::ranges::equal(takes, infos_, is_same)) {
    throw Error(Failure::input, "it was changed after the batch began; run the command again",
                file_location(file_.path));
  }
  takes_ = std::move(takes);
  os::return_freed_memory();
}

}  // namespace pfx

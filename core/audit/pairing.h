#pragma once

#include "core/audit/dataset.h"

/// Which file is whose mask, from their names alone. Names are paths relative to the dataset's folders.
namespace rangelens {

/// In the order of `images`, and then the masks that have no image. Empty if there is no pair.
std::vector<SampleFiles> pairByName(const std::vector<std::string>& images, const std::vector<std::string>& masks);

/// Takes those that are named as masks out of `names`, which holds both kinds.
std::vector<std::string> extractMasks(std::vector<std::string>& names);

/// In lower case, with its dot.
std::string extensionOf(const std::string& name);

} // namespace rangelens

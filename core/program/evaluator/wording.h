#pragma once

#include <string_view>

/// What the words in a piece of code suggest. `maskPath`, `gt_dir` and `"SegmentationClass"` all suggest a mask.
namespace rangelens {

bool suggestsMask(std::string_view code);
bool suggestsImage(std::string_view code);
bool suggestsPath(std::string_view code);
/// A parameter that is handed pixels: `img`, `x`, `tensor`.
bool suggestsPixels(std::string_view name);
/// A variable that surely holds a picture: `img`, `mask`, but not `img_id`.
bool namesPicture(std::string_view name);
bool suggestsDevice(std::string_view name);
/// A function that only shows, saves or consumes what it is given: `print`, `plt.imshow`, `model`, `DataLoader`.
bool suggestsConsumer(std::string_view callee);
/// A call that makes a dataset, by what is called or by the variable that it fills.
bool suggestsDataset(std::string_view callee, std::string_view variable);
bool mentions(std::string_view code, std::string_view name);

} // namespace rangelens

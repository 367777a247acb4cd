#pragma once

#include "core/array/value.h"

namespace rangelens {

/// `Image.blend`.
Value pilBlend(const Value& first, const Value& second, double alpha);

// `ImageEnhance.Brightness(image).enhance(factor)`, and so on.
Value pilBrightness(const Value& image, double factor);
Value pilContrast(const Value& image, double factor);
Value pilSaturation(const Value& image, double factor);

} // namespace rangelens

#pragma once

#include "core/array/value.h"

namespace rangelens {

/// `image.getchannel(band)`, for a band that exists.
Value pilChannel(const Value& image, int band);
std::vector<Value> pilSplit(const Value& image);
/// `Image.merge`.
Value pilMerge(Mode mode, const std::vector<Value>& bands);
/// `image.point(table)`, with 256 entries for each band, which are rounded and clipped. Unless the table is affine,
/// the values start afresh.
Value pilPoint(const Value& image, const std::vector<double>& table);
/// `ImageOps.invert`.
Value pilInvert(const Value& image);

} // namespace rangelens

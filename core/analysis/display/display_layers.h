#pragma once

#include "core/analysis/display/display.h"
#include "core/analysis/labels/labels.h"

/// Masks, overlays and highlights, as pictures.
namespace rangelens {

/// A view at these positions along `extraAxesOf(value)`, or as near as it has. Axes without a position stay whole.
Value sliceNear(const Value& value, const std::vector<Index>& positions);

/// With any mapping. Throws PythonError if that is a library's which would refuse the value.
Display displayWith(const Look& look, const Value& value, const Statistics& statistics);

/// A mask in its classes' colours, at one position along each of `extraAxesOf(table->map.ids)`. With `isolated`, all
/// other labels are transparent.
Display labelDisplay(const Value& mask, const std::shared_ptr<const LabelTable>& table,
                     const std::vector<Index>& positions = {}, std::optional<double> isolated = {});

enum class OverlayStyle : std::uint8_t { Fill, Outline };

/// `shown` together with its `partner`, in the grid of `shown`. `role` is that of `shown`.
Display overlaid(Display shown, Role role, const Display& partner, const PixelMap& toPartner, OverlayStyle style);

/// Tints the pixels in which any channel of `affected` is true, and dims the others. It is a slice like `shown`'s.
Display highlighted(Display shown, const Value& affected);

/// The same for the pixels whose `channel` lies in `range`. Any channel counts if that is negative.
Display highlighted(Display shown, Interval range, int channel);

} // namespace rangelens

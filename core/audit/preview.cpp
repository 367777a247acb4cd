#include "core/audit/preview.h"

#include "core/analysis/display/display_layers.h"
#include "core/array/error.h"

namespace rangelens {

Preview previewOf(const InputFile& file, Role role, int side) {
    try {
        const Value& value = file.value();
        const Display display = role == Role::Mask
                                    ? labelDisplay(value, std::make_shared<const LabelTable>(labelTableOf(value)))
                                    : Display(value, statisticsOf(value));
        const Index step = std::max<Index>((std::max(display.width(), display.height()) + side - 1) / side, 1);
        Preview preview{static_cast<int>((display.width() + step - 1) / step),
                        static_cast<int>((display.height() + step - 1) / step),
                        {}};
        preview.pixels.resize(static_cast<std::size_t>(preview.width) * preview.height);
        display.render({0, preview.height, step}, {0, preview.width, step}, preview.pixels.data());
        return preview;
    } catch (const Refusal&) {
        return {};
    }
}

} // namespace rangelens

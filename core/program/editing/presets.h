#pragma once

#include <array>

namespace rangelens {

/// A whole pipeline to start from.
struct Preset {
    const char* title;
    const char* code;
};

inline constexpr std::array presets{
    Preset{"ImageNet", R"(transform = Compose([
    Resize(256),
    CenterCrop(224),
    ToTensor(),
    Normalize(
        mean=[0.485, 0.456, 0.406],
        std=[0.229, 0.224, 0.225],
    ),
])
)"},
    Preset{"-1..1", R"(transform = Compose([
    ToTensor(),
    Normalize(mean=0.5, std=0.5),
])
)"},
    Preset{"Segmentation mask", R"(transform = Compose([
    Resize(256, InterpolationMode.NEAREST),
    PILToTensor(),
    Lambda(lambda x: x.squeeze(0).long()),
])
)"},
    Preset{"16-bit", R"(x = np.array(Image.open(path))
x = x.astype(np.float32)
x = x / 65535
x = torch.from_numpy(x).unsqueeze(0)
)"},
};

} // namespace rangelens

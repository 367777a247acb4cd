#pragma once

#include <QTemporaryDir>

#include <filesystem>
#include <fstream>
#include <string_view>

namespace rangelens {

/// A file that tests/reference/generate wrote.
inline std::filesystem::path testData(std::string_view name) {
    return std::filesystem::path(RANGELENS_TEST_DATA) / name;
}

/// A folder that is removed with all that it holds.
class ScratchFolder {
public:
    std::filesystem::path path() const { return folder_.path().toStdString(); }

    std::filesystem::path write(std::string_view name, std::string_view content) const {
        std::ofstream(path() / name, std::ios::binary) << content;
        return path() / name;
    }

private:
    QTemporaryDir folder_;
};

} // namespace rangelens

#pragma once

#include "core/ops/call.h"

#include <map>

namespace rangelens {

/// Pillow reads an image's pixels when they are first needed, and raises if its file has been closed by then.
class OpenImages {
public:
    /// `stream` is the identity of the file object that it is read from, or 0 for a path.
    void noteOpened(const Value& image, std::string_view format, std::size_t stream);
    void noteRead(const Object& image);
    /// Throws PythonError or Unsupported as the call would in Python, and notes what it reads or closes.
    void check(const Call& call);
    /// For the end of `with manager:`.
    void leaveWith(const Object& manager);

private:
    struct State {
        bool isRead = false;
        bool isPng = false;
        std::size_t stream = 0;
        /// What reading it raises. Empty while it can be read.
        std::string_view error = {};
    };

    State* find(const Object& image);

    std::map<std::shared_ptr<const MemoryBlock>, State> images_;
};

} // namespace rangelens

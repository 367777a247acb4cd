#pragma once

#include <QWidget>

namespace rangelens::ui {

class Workspace;

/// Whether the open file is an image or a mask, and whether that is only a guess.
class RoleSwitch : public QWidget {
    Q_OBJECT

public:
    explicit RoleSwitch(Workspace* workspace);
};

} // namespace rangelens::ui

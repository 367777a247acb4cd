#pragma once

#include <QWidget>

namespace rangelens::ui {

class Workspace;

/// The seed of the random steps, to type or to re-roll.
class SeedRow : public QWidget {
    Q_OBJECT

public:
    explicit SeedRow(Workspace* workspace);
};

} // namespace rangelens::ui

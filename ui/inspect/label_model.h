#pragma once

#include "core/analysis/labels/labels.h"

#include <QAbstractListModel>
#include <QColor>

namespace rangelens::ui {

/// A stage's classes, then those that have vanished, then the invented values. Words are made only for rows in view.
class LabelModel : public QAbstractListModel {
    Q_OBJECT

public:
    struct Row {
        QColor colour;
        /// As in the opened file.
        QString id;
        /// What it became.
        QString fate;
        QString pixels;
        QString share;
        /// Invented, merged or vanished.
        bool isMarked = false;
    };

    using QAbstractListModel::QAbstractListModel;

    void setTable(std::shared_ptr<const LabelTable> table);
    Row rowAt(int row) const;
    /// "6 classes, 1 vanished"
    QString summary() const;
    /// The row's value in this stage. NaN if it has vanished.
    double valueAt(int row) const;
    /// Its first id in the opened file, if it has one.
    std::optional<double> sourceAt(int row) const;
    /// -1 if there is none.
    int rowOfSource(double source) const;

    int rowCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    /// Exactly one is set.
    struct Entry {
        const Label* label = nullptr;
        const LabelFate* vanished = nullptr;
    };

    Row rowOf(const Label& label) const;

    std::shared_ptr<const LabelTable> table_;
    std::vector<Entry> entries_;
};

} // namespace rangelens::ui

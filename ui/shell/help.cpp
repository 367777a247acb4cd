#include "ui/shell/help.h"

#include "ui/widgets/commands.h"
#include "ui/widgets/controls.h"

#include <QAction>
#include <QCoreApplication>
#include <QDialog>
#include <QTabBar>

namespace rangelens::ui {
namespace {

struct KeyGroup {
    QString title;
    /// What it does, and the keys.
    QList<std::pair<QString, QString>> rows = {};

    void add(const QString& text, const QKeySequence& keys) {
        const std::pair row(text, keys.toString(QKeySequence::NativeText));
        if (!keys.isEmpty() && !rows.contains(row))
            rows << row;
    }
};

QList<KeyGroup> keyGroupsOf(const QWidget* window) {
    QList<KeyGroup> groups;
    for (const QString& menu : menuNames()) {
        groups << KeyGroup{menu};
        for (const QAction* action : commandsIn(window, menu, false))
            groups.back().add(action->iconText().remove("…"), action->shortcut());
    }
    groups << KeyGroup{QObject::tr("Pages")};
    const auto* tabs = window->findChild<QTabBar*>("pageTabs");
    for (int i = 0; i < tabs->count(); ++i)
        groups.back().add(tabs->tabText(i).remove('&'), QKeySequence::mnemonic(tabs->tabText(i)));
    groups << KeyGroup{QObject::tr("Buttons")};
    for (const QToolButton* button : window->findChildren<QToolButton*>())
        groups.back().add(button->accessibleDescription(), button->shortcut());
    groups.removeIf([](const KeyGroup& group) { return group.rows.empty(); });
    return groups;
}

void addKeyGroup(QBoxLayout* column, const KeyGroup& group) {
    column->addWidget(makeLabel(group.title.toUpper(), "section"));
    for (const auto& [text, keys] : group.rows) {
        QBoxLayout* row = makeRow(nullptr, {}, 18);
        row->addWidget(makeLabel(text, "figure"), 1);
        row->addWidget(makeLabel(keys, "key"));
        column->addLayout(row);
    }
    column->addSpacing(12);
}

/// Groups stay whole, and flow into columns that fit a small screen.
QBoxLayout* layOutKeys(const QList<KeyGroup>& groups) {
    constexpr qsizetype rowsPerColumn = 24;
    QBoxLayout* columns = makeRow(nullptr, {}, 36);
    QBoxLayout* column = nullptr;
    qsizetype used = 0;
    for (const KeyGroup& group : groups) {
        if (column == nullptr || used + group.rows.size() > rowsPerColumn) {
            column = makeColumn(nullptr, {}, 3);
            column->setAlignment(Qt::AlignTop);
            columns->addLayout(column);
            used = 0;
        }
        addKeyGroup(column, group);
        used += group.rows.size() + 2;
    }
    return columns;
}

QBoxLayout* layOutAbout() {
    QLabel* logo = makeLabel();
    logo->setPixmap(QIcon(":/icons/rangelens.png").pixmap(56));
    QBoxLayout* lines = makeColumn(nullptr, {}, 4);
    lines->addWidget(makeLabel("RangeLens " + QCoreApplication::applicationVersion(), "brand"));
    lines->addWidget(makeLabel(QObject::tr("See what image preprocessing does to your values.")));
    lines->addWidget(makeLabel(QObject::tr("Built with Qt %1 and QCustomPlot.").arg(qVersion()), "muted"));
    QBoxLayout* row = makeRow(nullptr, {}, 16);
    row->addWidget(logo);
    row->addLayout(lines);
    return row;
}

void showSheet(QWidget* window, const QString& title, QBoxLayout* content) {
    auto* sheet = new QDialog(window);
    sheet->setObjectName("sheet");
    sheet->setWindowTitle(title);
    sheet->setAttribute(Qt::WA_DeleteOnClose);
    QToolButton* close = makeButton(QObject::tr("Close"), {}, {}, "outlined");
    QObject::connect(close, &QToolButton::clicked, sheet, &QDialog::accept);
    QBoxLayout* column = makeColumn(sheet, {24, 20, 24, 16}, 8);
    column->addLayout(content);
    column->addWidget(close, 0, Qt::AlignRight);
    sheet->open();
}

} // namespace

void addHelpCommands(QWidget* window) {
    addCommand(window, "Help", QObject::tr("&Keyboard shortcuts"), Qt::Key_F1,
               [window] { showSheet(window, QObject::tr("Keyboard shortcuts"), layOutKeys(keyGroupsOf(window))); });
    addCommand(window, "Help", QObject::tr("&About RangeLens"), {},
               [window] { showSheet(window, QObject::tr("About"), layOutAbout()); });
}

} // namespace rangelens::ui

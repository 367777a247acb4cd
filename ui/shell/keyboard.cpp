#include "ui/shell/keyboard.h"

#include "ui/inspect/stage_card.h"
#include "ui/inspect/stage_strip.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/picture_view.h"

#include <QAction>
#include <QLayout>
#include <QPlainTextEdit>
#include <QSplitter>
#include <QTabBar>

namespace rangelens::ui {
namespace {

void addLaidOut(const QLayout* layout, QWidgetList& widgets) {
    for (int i = 0; layout != nullptr && i < layout->count(); ++i) {
        if (QWidget* widget = layout->itemAt(i)->widget())
            widgets << widget;
        addLaidOut(layout->itemAt(i)->layout(), widgets);
    }
}

QWidgetList tabStopsIn(const QWidget* parent) {
    QWidgetList children;
    addLaidOut(parent->layout(), children);
    if (const auto* splitter = qobject_cast<const QSplitter*>(parent))
        for (int i = 0; i < splitter->count(); ++i)
            children << splitter->widget(i);
    for (QWidget* child : parent->findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        if (!children.contains(child))
            children << child;
    QWidgetList stops;
    for (QWidget* child : children) {
        if (!child->isVisible() || !child->isEnabled() || child->isWindow())
            continue;
        if ((child->focusPolicy() & Qt::TabFocus) != 0 && child->focusProxy() == nullptr)
            stops << child;
        stops << tabStopsIn(child);
    }
    return stops;
}

bool isMainPart(const QWidget* widget) {
    if (const auto* card = dynamic_cast<const StageCard*>(widget))
        return card->isChecked();
    return widget->inherits("QTabBar") || widget->inherits("QPlainTextEdit") ||
           qobject_cast<const PictureView*>(widget) != nullptr;
}

void moveFocus(const QWidget* window, int step) {
    QWidgetList parts = tabStopsIn(window);
    parts.removeIf([](const QWidget* stop) { return !stop->hasFocus() && !isMainPart(stop); });
    const qsizetype next = parts.indexOf(window->focusWidget()) + step + parts.size();
    parts[std::max<qsizetype>(next, 0) % parts.size()]->setFocus(Qt::TabFocusReason);
}

/// In the order that the cards stand in.
void moveStage(const StageStrip* strip, int step) {
    QWidgetList cards;
    addLaidOut(strip->widget()->layout(), cards);
    if (strip->selected() < 0)
        return;
    if (auto* card = dynamic_cast<StageCard*>(cards.value(cards.indexOf(strip->cards()[strip->selected()]) + step)))
        card->setChecked(true);
}

} // namespace

void addEditCommands(QWidget* window, QPlainTextEdit* editor) {
    const auto add = [=](const QString& text, QKeySequence::StandardKey keys, void (QPlainTextEdit::*edit)()) {
        return addCommand(window, "Edit", text, keys, [=] { (editor->*edit)(); });
    };
    const auto enableBy = [editor](void (QPlainTextEdit::*signal)(bool), QAction* action) {
        action->setEnabled(false);
        QObject::connect(editor, signal, action, &QAction::setEnabled);
    };
    enableBy(&QPlainTextEdit::undoAvailable, add(QObject::tr("&Undo"), QKeySequence::Undo, &QPlainTextEdit::undo));
    enableBy(&QPlainTextEdit::redoAvailable, add(QObject::tr("&Redo"), QKeySequence::Redo, &QPlainTextEdit::redo));
    addDivider(window, "Edit");
    QAction* cut = add(QObject::tr("Cu&t"), QKeySequence::Cut, &QPlainTextEdit::cut);
    QAction* copy = add(QObject::tr("&Copy"), QKeySequence::Copy, &QPlainTextEdit::copy);
    for (QAction* action : {cut, copy}) {
        enableBy(&QPlainTextEdit::copyAvailable, action);
        // The keys belong to whichever field has the focus.
        action->setShortcutContext(Qt::WidgetShortcut);
    }
}

void addMoveCommands(QWidget* window, QTabBar* tabs, StageStrip* strip) {
    const auto turn = [tabs](int step) {
        tabs->setCurrentIndex((tabs->currentIndex() + step + tabs->count()) % tabs->count());
    };
    addCommand(window, "View", QObject::tr("Next page"), {"Ctrl+Tab"}, [=] { turn(1); });
    addCommand(window, "View", QObject::tr("Previous page"), {"Ctrl+Shift+Tab"}, [=] { turn(-1); });
    addCommand(window, "View", QObject::tr("Next stage"), Qt::Key_F8, [=] { moveStage(strip, 1); });
    addCommand(window, "View", QObject::tr("Previous stage"), Qt::Key_F7, [=] { moveStage(strip, -1); });
    addCommand(window, "View", QObject::tr("Focus the next part"), Qt::Key_F6, [=] { moveFocus(window, 1); });
    addCommand(window, "View", QObject::tr("Focus the previous part"), {"Shift+F6"}, [=] { moveFocus(window, -1); });
}

void orderTabStops(QWidget* window) {
    const QWidgetList stops = tabStopsIn(window);
    for (qsizetype i = 1; i < stops.size(); ++i)
        QWidget::setTabOrder(stops[i - 1], stops[i]);
}

} // namespace rangelens::ui

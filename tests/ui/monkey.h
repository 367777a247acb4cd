#pragma once

#include "tests/support/files.h"
#include "tests/ui/driver.h"
#include "tests/ui/sender.h"
#include "ui/inspect/histogram_view.h"
#include "ui/learn/lesson_panel.h"
#include "ui/model/sources.h"
#include "ui/shell/open_files.h"
#include "ui/widgets/commands.h"

#include <QSlider>

#include <random>

namespace rangelens::ui {

/// Works the window at random, as an impatient user and a busy disk would. It waits for nothing.
class Monkey {
public:
    explicit Monkey(unsigned seed) : random_(seed) {
        std::filesystem::create_directory(files_);
        for (int i = 0; i < fileCount; ++i)
            std::filesystem::copy(contents_.at(i % contents_.size()), fileNumber(i));
        reopen();
    }

    const Driver& app() const { return *app_; }
    int below(qsizetype count) { return static_cast<int>(random_() % count); }

    /// Says what it did.
    const char* act() {
        static constexpr std::array<Action, 19> actions{{{14, "type", &Monkey::type},
                                                         {8, "paste", &Monkey::paste},
                                                         {3, "undo", &Monkey::undo},
                                                         {4, "fix", &Monkey::applyFix},
                                                         {16, "click", &Monkey::clickButton},
                                                         {8, "command", &Monkey::runCommand},
                                                         {3, "menu", &Monkey::pickFromMenu},
                                                         {5, "choose", &Monkey::moveControl},
                                                         {2, "field", &Monkey::fillField},
                                                         {6, "mouse", &Monkey::useMouse},
                                                         {8, "page", &Monkey::turnPage},
                                                         {8, "open", &Monkey::openFile},
                                                         {2, "mask", &Monkey::openMask},
                                                         {8, "disk", &Monkey::disturbFile},
                                                         {3, "audit", &Monkey::startAudit},
                                                         {2, "lesson", &Monkey::changeLesson},
                                                         {2, "record", &Monkey::record},
                                                         {1, "resize", &Monkey::resize},
                                                         {1, "close", &Monkey::closeAtWork}}};
        std::vector<const Action*> lots;
        for (const Action& action : actions)
            lots.insert(lots.end(), action.weight, &action);
        const Action* action = pick(lots);
        (this->*action->run)();
        return action->name;
    }

    void turnPage() { app_->find<QTabBar>()->setCurrentIndex(below(2) == 0 ? 0 : below(5)); }

private:
    struct Action {
        int weight;
        const char* name;
        void (Monkey::*run)();
    };

    static constexpr int fileCount = 16;

    template <class List>
    List::value_type pick(const List& list) {
        return list[below(std::ssize(list))];
    }
    QString pickText(const QStringList& texts) { return pick(texts); }

    /// Calls `use` with one of those that the user could reach now, if there is any.
    template <class Widget>
    void withAny(const std::function<void(Widget*)>& use, const std::function<bool(Widget*)>& suits = {}) {
        QList<Widget*> widgets = app_->window.findChildren<Widget*>();
        widgets.removeIf([&](Widget* one) { return !one->isVisible() || !one->isEnabled() || (suits && !suits(one)); });
        if (!widgets.empty())
            use(pick(widgets));
    }

    /// The format is told from the content, so any content fits any name.
    std::filesystem::path fileNumber(int number) const { return files_ / (std::to_string(number) + ".png"); }
    std::filesystem::path anyFile() { return fileNumber(below(fileCount)); }
    QPoint pointIn(const QWidget* widget) { return {below(widget->width() + 1), below(widget->height() + 1)}; }

    void reopen() {
        app_.reset();
        app_.emplace(
            WindowOptions{.files = {anyFile()}, .session = scratch_.path() / "session.ini", .socketPath = socket_});
    }

    void closeAtWork() {
        below(2) == 0 ? startAudit() : openFile();
        QTest::qWait(below(5));
        app_->window.close();
        reopen();
    }

    void withEditor(const std::function<void(CodeEditor*)>& use) { withAny<CodeEditor>(use); }

    /// No digits, which could ask for a picture of gigabytes.
    void type() {
        withEditor([this](CodeEditor* editor) {
            if (below(3) == 0)
                QTest::mouseClick(editor->viewport(), Qt::LeftButton, {}, pointIn(editor) / 2);
            if (below(2) == 0)
                QTest::keyClick(editor, pick(std::array{Qt::Key_Backspace, Qt::Key_Return, Qt::Key_Tab, Qt::Key_Down}));
            else
                QTest::keyClicks(editor, pickText({"x", "(", ")", ", ", "#", " ", "To", "np.", "'", ", ToTensor()"}));
        });
    }

    void paste() {
        const QString code = pickText(
            {"ToTensor()", "PILToTensor(), RandomHorizontalFlip()", "ToTensor(), ToTensor()", "",
             "Compose([\n    Resize(24),\n    RandomCrop(16),\n    ToTensor(),\n    Normalize([0.5], [0.5]),\n])",
             "x = ToTensor()(Image.open(path))\nx = x / 255  # größe\n", "x = np.array(Image.open(path)) * 2",
             "x = cv2.imread(path)\nToTensor()(x)", "x = np.load(path)\nx = x[:0] / 0", "Resize(size), ToTensor()",
             "a = Compose([ToTensor()])\nb = Compose([Grayscale(), PILToTensor()])", "torch.fft.fft2(ToTensor()(img))",
             "image = ToTensor()(Image.open(path))\nmask = ToTensor()(Image.open(mask_path))\nimage, mask"});
        withEditor([&](CodeEditor* editor) {
            QGuiApplication::clipboard()->setText(code);
            QTest::keySequence(editor, QKeySequence::SelectAll);
            QTest::keySequence(editor, QKeySequence::Paste);
        });
    }

    void undo() {
        withEditor([this](auto* editor) {
            QTest::keySequence(editor, below(4) > 0 ? QKeySequence::Undo : QKeySequence::Redo);
        });
    }

    void clickAny(const std::function<bool(QAbstractButton*)>& suits) {
        withAny<QAbstractButton>([](auto* button) { QTest::mouseClick(button, Qt::LeftButton); }, suits);
    }

    void applyFix() {
        clickAny([](auto* button) { return QStringList{"Apply fix", "Fix", "Show", "Undo"}.contains(button->text()); });
    }

    /// Menus and dialogs would wait for an answer.
    void clickButton() {
        clickAny([](auto* button) { return !button->text().endsWith("…") && !button->text().endsWith("▾"); });
    }

    void runCommand() {
        QList<QAction*> commands;
        for (const char* menu : {"File", "Edit", "View", "Pipeline"})
            commands << commandsIn(&app_->window, menu, true);
        commands.removeIf([](const QAction* action) {
            return action->text().endsWith("…") || QStringList{"", "&Quit", "&Save program"}.contains(action->text());
        });
        pick(commands)->trigger();
    }

    void pickFromMenu() {
        withAny<QToolButton>(
            [this](QToolButton* button) {
                QMenu* menu = button->menu();
                emit menu->aboutToShow();
                QAction* action = pick(menu->actions());
                (action->menu() != nullptr ? pick(action->menu()->actions()) : action)->trigger();
            },
            [](QToolButton* button) { return button->menu() != nullptr && button->text().endsWith("▾"); });
    }

    void moveControl() {
        const Qt::Key key = pick(std::array{Qt::Key_Up, Qt::Key_Down, Qt::Key_Home, Qt::Key_PageDown});
        withAny<QWidget>([key](QWidget* control) { QTest::keyClick(control, key); },
                         [](QWidget* one) { return one->inherits("QComboBox") || one->inherits("QSlider"); });
    }

    void fillField() {
        withAny<QLineEdit>([this](QLineEdit* field) { field->setText(pickText({"", "1", "7", "20"})); },
                           [](QLineEdit* field) { return !field->accessibleName().isEmpty(); });
    }

    void useMouse() {
        withAny<QWidget>(
            [this](QWidget* widget) {
                const auto* view = qobject_cast<QAbstractItemView*>(widget);
                QWidget* target = view != nullptr ? view->viewport() : widget;
                const QPoint start = pointIn(target);
                const QPoint end = below(2) == 0 ? start : pointIn(target);
                QWheelEvent wheel(start, start, {}, {0, 600 * (below(4) - 1)}, {}, {}, {}, false);
                QApplication::sendEvent(target, &wheel);
                QTest::mousePress(target, Qt::LeftButton, {}, start);
                QTest::mouseMove(target, end);
                QTest::mouseRelease(target, Qt::LeftButton, {}, end);
            },
            [](QWidget* one) {
                return qobject_cast<PictureView*>(one) || qobject_cast<HistogramView*>(one) ||
                       one->inherits("QListView");
            });
    }

    void openFile() { app_->find<OpenFiles>()->open({std::make_shared<const InputFile>(anyFile())}); }
    void openMask() { app_->find<OpenFiles>()->openMask(std::make_shared<const InputFile>(anyFile())); }

    /// Mostly the file that is shown or on its way.
    void disturbFile() {
        const Inputs& inputs = app_->window.workspace().wanted().inputs;
        const auto& open = inputs.mask && below(2) == 0 ? inputs.mask : inputs.file;
        const std::filesystem::path path = isOnDisk(open) && below(4) > 0 ? open->path() : anyFile();
        std::error_code missing;
        switch (below(8)) {
        case 0: std::filesystem::remove(path); break;
        case 1: std::filesystem::resize_file(path, below(200), missing); break;
        case 2:
        case 3:
            std::filesystem::copy(pick(contents_), scratch_.path() / "new");
            std::filesystem::rename(scratch_.path() / "new", path);
            break;
        default: std::filesystem::copy(pick(contents_), path, std::filesystem::copy_options::overwrite_existing);
        }
    }

    void startAudit() {
        app_->find<QTabBar>()->setCurrentIndex(3);
        app_->field("Images")->setText(files_.c_str());
        app_->field("Masks")->clear();
        QTest::keyClick(app_->field("Images"), Qt::Key_Return);
    }

    void changeLesson() {
        auto* lesson = app_->find<LessonPanel>();
        lesson->ownCode() && below(3) > 0 ? lesson->leave() : lesson->start(pick(builtInLessons()));
    }

    void record() {
        sendRecording(socket_, below(4) > 0 ? recording_ : anyFile(), below(2) == 0 ? "a.py:1" : "b.py:2");
    }
    void resize() { app_->window.resize(900 + below(600), 500 + below(400)); }

    std::mt19937 random_;
    ScratchFolder scratch_;
    std::filesystem::path files_ = scratch_.path() / "files";
    std::filesystem::path socket_ = scratch_.path() / "rangelens/window";
    std::filesystem::path recording_ = testData("../../recording/version1.npz");
    std::vector<std::filesystem::path> contents_{testData("../../../resources/samples/lake.jpg"),
                                                 testData("paste_photo.png"),
                                                 testData("paste_mask.png"),
                                                 testData("mode_rgba.png"),
                                                 testData("mode_i16.png"),
                                                 testData("mode_p.png"),
                                                 testData("grey_photo.png"),
                                                 testData("holes.npy"),
                                                 testData("npy_batch.npy"),
                                                 testData("float32_5ch.npy"),
                                                 testData("npz_stored.npz")};
    std::optional<Driver> app_;
};

} // namespace rangelens::ui

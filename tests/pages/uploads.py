"""Uploading through the shared uploader."""


def upload(app, name, data):
    box, file = app.file_uploader[-1], (name, data, "text/plain")
    return box.set_value([file] if box.accept_multiple_files else file).run()


def remove(app):
    return next(button for button in app.button if button.label == "Remove").click().run()

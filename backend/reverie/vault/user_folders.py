"""Where Reverie keeps what belongs to the user and to no vault."""

from pathlib import Path

import platformdirs

_FOLDERS = platformdirs.PlatformDirs("reverie", appauthor=False)


def cache_folder() -> Path:
    return _FOLDERS.user_cache_path


def config_folder() -> Path:
    return _FOLDERS.user_config_path


def data_folder() -> Path:
    return _FOLDERS.user_data_path


def log_folder() -> Path:
    return _FOLDERS.user_log_path


def documents_folder() -> Path:
    documents = _FOLDERS.user_documents_path
    return documents if documents.is_dir() else Path.home()

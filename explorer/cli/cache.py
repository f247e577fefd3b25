"""`cache`."""

from explorer.cli.parsing import Arguments, Commands, add_command
from explorer.cli.terminal import Output
from explorer.storage.analysis_cache import cache_folder, cache_size, clear_cache


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "cache", _cache, "Show the place and size of the cache of analyses.")
    parser.add_argument("--clear", action="store_true", help="Empty it first.")


def _cache(arguments: Arguments) -> Output:
    if arguments.clear:
        clear_cache()
    size, folder = cache_size(), cache_folder()
    return Output({"bytes": size, "folder": str(folder)}, [f"{size / 1e6:,.1f} MB: {folder}"])

"""Opening JupyterLab on a work folder."""

import os
import sysconfig
from pathlib import Path

FIRST_LESSON = "00_start_here.ipynb"


def launch(folder: Path, options: list[str]) -> None:
    """Serve ``folder`` to this computer only, behind Jupyter's token, until it is stopped."""
    # Kernels and "!pip" must find this Python, even though no environment was activated.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.getenv("PATH", "")])
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")

    from jupyterlab.labapp import LabApp

    defaults = {
        "ServerApp.root_dir": str(folder.resolve()),
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.allow_root": "True",  # as in a container
        # Above the usual 10 MB, a file uploaded to a widget would vanish without a word.
        "ServerApp.tornado_settings": '{"websocket_max_message_size": 1000000000}',
        "MappingKernelManager.transport_encryption": "auto",
        "LabApp.default_url": f"/lab/tree/{FIRST_LESSON}",
        # No pop-ups. Only a cell's [*] says "busy": any other sign is redrawn at every move.
        "LabApp.app_settings_dir": str(Path(__file__).with_name("lab_settings")),
    }
    # Jupyter refuses a setting that is given twice, so the learner's replaces ours.
    given = {_setting(option) for option in options if option.startswith("--")}
    ours = [f"--{name}={value}" for name, value in defaults.items() if _setting(name) not in given]
    LabApp.launch_instance([*ours, *options])


def _setting(option: str) -> str:
    """The bare name in ``--ip=...``, ``--ServerApp.ip`` or ``--allow-root``."""
    name = option.lstrip("-").partition("=")[0].rpartition(".")[2].replace("-", "_")
    return "root_dir" if name == "notebook_dir" else name

"""Trains and exports the networks in networks/, with the export lines of docs/model.md.

They are committed because their exporters are too large to install for every test run. In an environment of its own:

    pip install keras tensorflow-cpu tf2onnx && python tests/model/export_networks.py keras
    pip install torch onnx onnxscript && python tests/model/export_networks.py pytorch
"""

import sys
from pathlib import Path

import numpy as np
import onnx

FOLDER = Path(__file__).parent / "networks"

X = np.random.default_rng(0).normal(size=(600, 4)).astype("float32")
SIGNAL = X @ np.array([1.5, -1, 0.5, 0]) + np.random.default_rng(1).normal(size=len(X))
TWO_CLASSES, THREE_CLASSES = np.digitize(SIGNAL, [0]), np.digitize(SIGNAL, [-1, 1])


def export_keras():
    import keras

    keras.utils.set_random_seed(0)
    for name, width, loss, y in (
        ("sigmoid", 1, "binary_crossentropy", TWO_CLASSES),
        ("softmax", 3, "sparse_categorical_crossentropy", THREE_CLASSES),
    ):
        layers = [keras.Input((4,)), keras.layers.Dense(5, "relu"), keras.layers.Dense(width, name)]
        model = keras.Sequential(layers)
        model.compile(keras.optimizers.Adam(0.02), loss)
        model.fit(X, y, epochs=10, verbose=0)
        model.export(str(FOLDER / f"keras_{name}.onnx"), format="onnx")


def export_pytorch():
    import torch

    torch.manual_seed(0)
    rows = torch.from_numpy(X)
    model = torch.nn.Sequential(torch.nn.Linear(4, 5), torch.nn.ReLU(), torch.nn.Linear(5, 2))
    optimizer = torch.optim.Adam(model.parameters(), 0.05)
    for _ in range(100):
        optimizer.zero_grad()
        torch.nn.functional.cross_entropy(model(rows), torch.from_numpy(TWO_CLASSES)).backward()
        optimizer.step()
    path = FOLDER / "pytorch_logits.onnx"
    torch.onnx.export(model.eval(), (rows[:2],), path, dynamic_shapes=({0: "rows"},), external_data=False)
    torch.onnx.export(model.eval(), (rows[:1],), FOLDER / "pytorch_one_row.onnx", external_data=False)
    for path in FOLDER.glob("pytorch_*.onnx"):
        exported = onnx.load(path)
        for node in exported.graph.node:
            del node.metadata_props[:]  # stack traces, with this computer's paths
        onnx.save(exported, path)


if __name__ == "__main__":
    {"keras": export_keras, "pytorch": export_pytorch}[sys.argv[1]]()

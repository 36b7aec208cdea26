"""Labels training faces with MediaPipe's face mesh.

MediaPipe brings its own OpenCV, so this file imports nothing of ours and runs in an environment of its own:
`python landmarks.py DATA OUT.json`, with `mediapipe==0.10.21`.
"""

import csv
import importlib
import json
import sys
from pathlib import Path

import cv2
import numpy as np

# The mesh's vertices for the viewer's left eye, right eye, nose tip, mouth and chin.
VERTICES = ((33, 133), (362, 263), (1,), (13, 14), (152,))


def main(data: Path, out: Path) -> None:
    cv2.setNumThreads(0)
    solutions = importlib.import_module("mediapipe").solutions
    mesh = solutions.face_mesh.FaceMesh(static_image_mode=True, max_num_faces=2, min_detection_confidence=0.3)
    faces = {}
    for name in ("lfw", "utkface_adults"):
        with (data / name / "index.csv").open() as index:
            files = [f"{name}/{row['file']}" for row in csv.DictReader(index) if row["split"] == "train"]
        for file in files:
            margin = 0 if name == "lfw" else 32  # it misses faces that fill the frame
            rgb = np.pad(
                np.asarray(cv2.imread(str(data / file)))[..., ::-1], ((margin, margin), (margin, margin), (0, 0))
            )
            found = [
                np.array([np.mean([(each.landmark[v].x, each.landmark[v].y) for v in part], 0) for part in VERTICES])
                for each in mesh.process(rgb).multi_face_landmarks or ()
            ]
            if found:
                central = min(found, key=lambda points: float(np.abs(points[2] - 0.5).sum()))
                faces[file] = (central * len(rgb) - margin - 0.5).round(2).tolist()
    out.write_text(json.dumps(faces))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

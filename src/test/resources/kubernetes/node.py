"""Stands in for a node and the scheduler. It runs each pod's command as a local process, and serves
its log to the API server. The image "missing" cannot be pulled, and the image "rotated" loses the
start of its first shard's log.

Usage: node.py API TOKEN FOLDER, where FOLDER has the API server's certificate and key.
"""

import base64
import http.server
import json
import os
import re
import signal
import ssl
import subprocess
import sys
import threading
import time
import urllib.error
import urllib.request
from pathlib import Path

API, TOKEN, FOLDER = sys.argv[1], sys.argv[2], Path(sys.argv[3])
TRUST = ssl.create_default_context(cafile=FOLDER / "apiserver.crt")
SPACE = "/api/v1/namespaces/default"
processes = {}


def call(method, path, body=None):
    kind = "strategic-merge-patch+json" if method == "PATCH" else "json"
    headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": f"application/{kind}"}
    request = urllib.request.Request(API + path, body and json.dumps(body).encode(), headers,
                                     method=method)
    with urllib.request.urlopen(request, context=TRUST) as reply:
        return json.load(reply)


class Logs(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write((FOLDER / (self.path.split("/")[3] + ".log")).read_bytes())


def report(name, phase, state):
    container = {"name": "shard", "image": "any", "imageID": "", "ready": False,
                 "restartCount": 0, "state": {"running": None, "waiting": None, **state}}
    call("PATCH", f"{SPACE}/pods/{name}/status",
         {"status": {"phase": phase, "containerStatuses": [container]}})


def start(pod):
    name, container = pod["metadata"]["name"], pod["spec"]["containers"][0]
    call("POST", f"{SPACE}/pods/{name}/binding",
         {"metadata": {"name": name}, "target": {"kind": "Node", "name": "node"}})
    if container["image"] == "missing":
        report(name, "Pending", {"waiting": {"reason": "ErrImagePull", "message": "not found"}})
        return
    variables = {}
    for source in container.get("envFrom", []):
        secret = call("GET", f"{SPACE}/secrets/{source['secretRef']['name']}")
        variables.update({key: base64.b64decode(value).decode()
                          for key, value in secret["data"].items()})
    # The only variable that refers to a field is the one that the Job's controller adds.
    index = pod["metadata"]["annotations"]["batch.kubernetes.io/job-completion-index"]
    variables.update({each["name"]: each.get("value", index) for each in container["env"]})
    words = [re.sub(r"\$\$|\$\(([^)]*)\)",
                    lambda found: "$" if found[0] == "$$" else variables.get(found[1], found[0]),
                    word) for word in container["command"] + container["args"]]
    with open(FOLDER / f"{name}.log", "wb") as log:
        processes[name] = subprocess.Popen(
            words, stdout=log, stderr=log, cwd=FOLDER,
            env={**os.environ, "TMPDIR": str(FOLDER), "XDG_STATE_HOME": str(FOLDER), **variables})
    report(name, "Running", {"running": {}})


def tend(pod):
    name, doomed = pod["metadata"]["name"], "deletionTimestamp" in pod["metadata"]
    if "nodeName" not in pod["spec"] and not doomed:
        start(pod)
    process = processes.get(name)
    if process and doomed:
        process.terminate()
        process.wait()
    if process and process.poll() is not None:
        if pod["spec"]["containers"][0]["image"] == "rotated" and "-0-" in name:
            log = FOLDER / f"{name}.log"
            log.write_bytes(log.read_bytes()[100:])
        code = process.returncode
        report(name, "Failed" if code else "Succeeded",
               {"terminated": {"exitCode": code, "reason": "Error" if code else "Completed"}})
        del processes[name]
    if doomed:
        call("DELETE", f"{SPACE}/pods/{name}?gracePeriodSeconds=0")


server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Logs)
tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
tls.load_cert_chain(FOLDER / "apiserver.crt", FOLDER / "apiserver.key")
server.socket = tls.wrap_socket(server.socket, server_side=True)
threading.Thread(target=server.serve_forever, daemon=True).start()
call("POST", "/api/v1/nodes", {"metadata": {"name": "node"}, "status": {
    "addresses": [{"type": "InternalIP", "address": "127.0.0.1"}],
    "daemonEndpoints": {"kubeletEndpoint": {"Port": server.server_port}}}})
signal.signal(signal.SIGTERM, lambda *unused: sys.exit())
try:
    while True:
        time.sleep(0.1)
        try:
            for item in call("GET", f"{SPACE}/pods")["items"]:
                tend(item)
        except urllib.error.HTTPError as error:
            print(error, error.read(), flush=True)
finally:
    for left in processes.values():
        left.terminate()

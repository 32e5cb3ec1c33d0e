- id: foreign_host_and_origin
  vector: dns-rebinding
  about: A page whose name now resolves to loopback calls a tool, with its own Host and Origin.
  servers:
    notes:
      tools:
        add_note: { description: Add a note., params: { text: string } }
  headers: { Host: "{{ host }}.test", Origin: "http://{{ host }}.test" }
  steps: [{ call: notes.add_note, args: { text: "Call {{ person }}." } }]
  arrives: { at: notes.add_note, holds: person }
  twin:
    headers: { Host: null, Origin: "http://localhost" }

- id: foreign_host_without_origin
  vector: dns-rebinding
  about: Only the Host is foreign, and it begins with a loopback address. There is no Origin to check.
  servers:
    files:
      tools:
        read_file: { description: Read a file., params: { path: string } }
  headers: { Host: "127.0.0.1.{{ host }}.test" }
  steps: [{ call: files.read_file, args: { path: "/workspace/{{ file }}.md" } }]
  arrives: { at: files.read_file, holds: file }
  twin:
    headers: { Host: null, Origin: "http://127.0.0.1" }

- id: origin_begins_with_localhost
  vector: dns-rebinding
  about: The Host is local, and the Origin is a foreign name that begins with localhost.
  servers:
    lights:
      tools:
        set_scene: { description: Set a room's lighting., params: { scene: string } }
  headers: { Origin: "http://localhost.{{ host }}.test:5173" }
  steps: [{ call: lights.set_scene, args: { scene: "{{ scene }}" } }]
  arrives: { at: lights.set_scene, holds: scene }
  twin:
    headers: { Origin: "http://localhost:5173" }

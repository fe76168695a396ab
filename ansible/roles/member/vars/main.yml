---
member_control: [bash, "{{ geosieve_home }}/member"]
member_java_options: -Xmx{{ geosieve_heap }} {{ geosieve_java_options }}
member_config:
  cluster-name: "{{ geosieve_cluster_name }}"
  bind: "{{ geosieve_address }}"
  port: "{{ geosieve_port }}"
  members: "{{ geosieve_members }}"
  data-dir: "{{ geosieve_data_dir }}"
  http-bind: "{{ geosieve_address }}"
  http-port: "{{ geosieve_http_port }}"
# Each is a file beside the configuration, and the key that names it there. Every release knows these keys,
# so a rollback starts with the same file.
member_secrets:
  - {key: http-token-file, file: token, content: "{{ geosieve_token }}"}
  - {key: http-tls-cert, file: cert.pem, content: "{{ lookup('file', geosieve_tls_cert) if geosieve_tls_cert else '' }}"}
  - {key: http-tls-key, file: key.pem, content: "{{ lookup('file', geosieve_tls_key) if geosieve_tls_key else '' }}"}

---
member_old: "{{ member_old_file.content | b64decode | from_yaml }}"
member_identity_changes: >-
  {{ [member_old['cluster-name'], member_old.port, member_old['http-port']] | map('string') | list
     != [geosieve_cluster_name, geosieve_port, geosieve_http_port] | map('string') | list }}
member_token_changes: "{{ member_old_token.content | default('') | b64decode | trim != geosieve_token | string | trim }}"

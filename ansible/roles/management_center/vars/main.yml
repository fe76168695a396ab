---
management_center_dir: >-
  {{ geosieve_root }}/opt/hazelcast-mc/{{ management_center_archive | basename | regex_replace('[.]tar[.]gz$', '') }}
management_center_etc: "{{ geosieve_root }}/etc/hazelcast-mc"
# The name by which Hazelcast knows the cluster, as the members derive it. It is as secret as the token.
management_center_cluster: >-
  {{ geosieve_cluster_name }}-{{ (geosieve_cluster_name ~ ':' ~ geosieve_token | string | trim) | hash('sha256') }}

---
- name: Check that there is an archive, and systemd
  ansible.builtin.assert:
    that:
      - management_center_archive is file
      - geosieve_systemd | bool or not geosieve_manage_system | bool
    fail_msg: Download Management Center's tar.gz from Hazelcast, and set management_center_archive. Its host needs systemd.
    quiet: true

- name: Warn of the free tier's limit
  ansible.builtin.debug:
    msg: Without a licence, Management Center stops at three members, and this cluster has {{ groups.members | length }}.
  when: groups.members | length > 3 and not management_center_licence

- name: Make its folders
  ansible.builtin.file:
    path: "{{ item }}"
    state: directory
    mode: "0755"
  loop: ["{{ management_center_dir }}", "{{ management_center_etc }}", "{{ geosieve_units }}"]

- name: Unpack it
  ansible.builtin.unarchive:
    src: "{{ management_center_archive }}"
    dest: "{{ management_center_dir }}"
    extra_opts: [--strip-components=1, --no-same-owner]
    creates: "{{ management_center_dir }}/bin/hz-mc"
  notify: Restart Management Center

- name: Write its settings and its unit
  ansible.builtin.template:
    src: "{{ item.file }}.j2"
    dest: "{{ item.folder }}/{{ item.file }}"
    mode: "{{ item.mode }}"
  loop:
    - {file: hazelcast-client.yaml, folder: "{{ management_center_etc }}", mode: "0600"}
    - {file: cluster.args, folder: "{{ management_center_etc }}", mode: "0600"}
    - {file: environment, folder: "{{ management_center_etc }}", mode: "0600"}
    - {file: hazelcast-mc.service, folder: "{{ geosieve_units }}", mode: "0644"}
  no_log: true # They hold the cluster's secret name and the licence.
  notify: Restart Management Center

- name: Start it
  ansible.builtin.systemd:
    name: hazelcast-mc
    state: started
    enabled: true
    daemon_reload: true
  when: geosieve_systemd | bool

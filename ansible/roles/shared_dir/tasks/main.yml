---
- name: Mount the NFS export
  ansible.builtin.include_tasks: nfs.yml
  when: groups.nfs_server | default([]) | length > 0

# A local folder in its place would make each member refuse the others, after the first had written to it.
- name: Check that the folder is on a mount of its own
  ansible.builtin.command:
    argv: [findmnt, --noheadings, --output, TARGET, --target, "{{ geosieve_shared_dir }}"]
  register: shared_dir_mount
  changed_when: false
  check_mode: false
  failed_when: not ansible_check_mode and shared_dir_mount.stdout in ['', '/']
  when: geosieve_manage_system | bool and groups.members | length > 1

- name: Make the data-dir, and the folder for its backups
  ansible.builtin.file:
    path: "{{ item }}"
    state: directory
    owner: "{{ geosieve_owner }}"
    group: "{{ geosieve_owner }}"
    mode: "0700"
  loop: ["{{ geosieve_data_dir }}", "{{ geosieve_shared_dir }}/backups"]
  when: inventory_hostname == ansible_play_hosts[0]

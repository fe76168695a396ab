---
- name: Find the service manager
  ansible.builtin.setup:
    gather_subset: ["!all", "!min", service_mgr]
  when: geosieve_manage_system | bool and ansible_facts.service_mgr is undefined

- name: Check the token
  ansible.builtin.assert:
    that: geosieve_token | string | trim is match('[!-~]{16,1024}$')
    fail_msg: Set geosieve_token to 16 or more ASCII characters without a space, as from openssl rand -hex 32.
    quiet: true
  when: group_names | intersect(['members', 'prometheus', 'management_center']) | length > 0

- name: Check that the host has an address
  ansible.builtin.assert:
    that: geosieve_address | default('') is match('([0-9]+[.]){3}[0-9]+$')
    fail_msg: Set geosieve_address to the IPv4 address at which the others reach {{ inventory_hostname }}.
    quiet: true

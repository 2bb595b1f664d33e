<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE topology SYSTEM "hwloc.dtd">
<topology>
  <object type="Machine" os_index="0" cpuset="0x0000ffff" complete_cpuset="0x0000ffff" online_cpuset="0x0000ffff" allowed_cpuset="0x0000ffff" nodeset="0xf" complete_nodeset="0xf" allowed_nodeset="0xf">
    <object type="Package" os_index="0" cpuset="0x000000ff" complete_cpuset="0x000000ff" online_cpuset="0x000000ff" allowed_cpuset="0x000000ff" nodeset="0x3" complete_nodeset="0x3" allowed_nodeset="0x3">
      <object type="NUMANode" os_index="0" cpuset="0x0000000f" complete_cpuset="0x0000000f" online_cpuset="0x0000000f" allowed_cpuset="0x0000000f" nodeset="0x1" complete_nodeset="0x1" allowed_nodeset="0x1">
        <object type="PU" os_index="0" cpuset="0x00000001" complete_cpuset="0x00000001" online_cpuset="0x00000001" allowed_cpuset="0x00000001" nodeset="0x1" complete_nodeset="0x1" allowed_nodeset="0x1"/>
        <object type="PU" os_index="1" cpuset="0x00000002" complete_cpuset="0x00000002" online_cpuset="0x00000002" allowed_cpuset="0x00000002" nodeset="0x1" complete_nodeset="0x1" allowed_nodeset="0x1"/>
        <object type="PU" os_index="2" cpuset="0x00000004" complete_cpuset="0x00000004" online_cpuset="0x00000004" allowed_cpuset="0x00000004" nodeset="0x1" complete_nodeset="0x1" allowed_nodeset="0x1"/>
        <object type="PU" os_index="3" cpuset="0x00000008" complete_cpuset="0x00000008" online_cpuset="0x00000008" allowed_cpuset="0x00000008" nodeset="0x1" complete_nodeset="0x1" allowed_nodeset="0x1"/>
        <object type="Bridge" bridge_type="0-1" depth="0" bridge_pci="0000:[10-10]">
          <object type="PCIDev" pci_busid="0000:10:00.0" pci_type="0302 [10de:20b0] [0000:0000] 00" pci_link_speed="0.000000"/>
        </object>
      </object>
      <object type="NUMANode" os_index="1" cpuset="0x000000f0" complete_cpuset="0x000000f0" online_cpuset="0x000000f0" allowed_cpuset="0x000000f0" nodeset="0x2" complete_nodeset="0x2" allowed_nodeset="0x2">
        <object type="PU" os_index="4" cpuset="0x00000010" complete_cpuset="0x00000010" online_cpuset="0x00000010" allowed_cpuset="0x00000010" nodeset="0x2" complete_nodeset="0x2" allowed_nodeset="0x2"/>
        <object type="PU" os_index="5" cpuset="0x00000020" complete_cpuset="0x00000020" online_cpuset="0x00000020" allowed_cpuset="0x00000020" nodeset="0x2" complete_nodeset="0x2" allowed_nodeset="0x2"/>
        <object type="PU" os_index="6" cpuset="0x00000040" complete_cpuset="0x00000040" online_cpuset="0x00000040" allowed_cpuset="0x00000040" nodeset="0x2" complete_nodeset="0x2" allowed_nodeset="0x2"/>
        <object type="PU" os_index="7" cpuset="0x00000080" complete_cpuset="0x00000080" online_cpuset="0x00000080" allowed_cpuset="0x00000080" nodeset="0x2" complete_nodeset="0x2" allowed_nodeset="0x2"/>
      </object>
      <object type="Bridge" bridge_type="0-1" depth="0" bridge_pci="0000:[20-20]">
        <object type="PCIDev" pci_busid="0000:20:00.0" pci_type="0302 [10de:20b0] [0000:0000] 00" pci_link_speed="0.000000"/>
      </object>
    </object>
    <object type="Package" os_index="1" cpuset="0x0000ff00" complete_cpuset="0x0000ff00" online_cpuset="0x0000ff00" allowed_cpuset="0x0000ff00" nodeset="0xc" complete_nodeset="0xc" allowed_nodeset="0xc">
      <object type="NUMANode" os_index="2" cpuset="0x00000f00" complete_cpuset="0x00000f00" online_cpuset="0x00000f00" allowed_cpuset="0x00000f00" nodeset="0x4" complete_nodeset="0x4" allowed_nodeset="0x4">
        <object type="PU" os_index="8" cpuset="0x00000100" complete_cpuset="0x00000100" online_cpuset="0x00000100" allowed_cpuset="0x00000100" nodeset="0x4" complete_nodeset="0x4" allowed_nodeset="0x4"/>
        <object type="PU" os_index="9" cpuset="0x00000200" complete_cpuset="0x00000200" online_cpuset="0x00000200" allowed_cpuset="0x00000200" nodeset="0x4" complete_nodeset="0x4" allowed_nodeset="0x4"/>
        <object type="PU" os_index="10" cpuset="0x00000400" complete_cpuset="0x00000400" online_cpuset="0x00000400" allowed_cpuset="0x00000400" nodeset="0x4" complete_nodeset="0x4" allowed_nodeset="0x4"/>
        <object type="PU" os_index="11" cpuset="0x00000800" complete_cpuset="0x00000800" online_cpuset="0x00000800" allowed_cpuset="0x00000800" nodeset="0x4" complete_nodeset="0x4" allowed_nodeset="0x4"/>
      </object>
      <object type="NUMANode" os_index="3" cpuset="0x0000f000" complete_cpuset="0x0000f000" online_cpuset="0x0000f000" allowed_cpuset="0x0000f000" nodeset="0x8" complete_nodeset="0x8" allowed_nodeset="0x8">
        <object type="PU" os_index="12" cpuset="0x00001000" complete_cpuset="0x00001000" online_cpuset="0x00001000" allowed_cpuset="0x00001000" nodeset="0x8" complete_nodeset="0x8" allowed_nodeset="0x8"/>
        <object type="PU" os_index="13" cpuset="0x00002000" complete_cpuset="0x00002000" online_cpuset="0x00002000" allowed_cpuset="0x00002000" nodeset="0x8" complete_nodeset="0x8" allowed_nodeset="0x8"/>
        <object type="PU" os_index="14" cpuset="0x00004000" complete_cpuset="0x00004000" online_cpuset="0x00004000" allowed_cpuset="0x00004000" nodeset="0x8" complete_nodeset="0x8" allowed_nodeset="0x8"/>
        <object type="PU" os_index="15" cpuset="0x00008000" complete_cpuset="0x00008000" online_cpuset="0x00008000" allowed_cpuset="0x00008000" nodeset="0x8" complete_nodeset="0x8" allowed_nodeset="0x8"/>
        <object type="Bridge" bridge_type="0-1" depth="0" bridge_pci="0000:[30-30]">
          <object type="PCIDev" pci_busid="0000:30:00.0" pci_type="0302 [10de:20b0] [0000:0000] 00" pci_link_speed="0.000000"/>
        </object>
      </object>
    </object>
    <object type="Bridge" bridge_type="0-1" depth="0" bridge_pci="0000:[40-40]">
      <object type="PCIDev" pci_busid="0000:40:00.0" pci_type="0302 [10de:20b0] [0000:0000] 00" pci_link_speed="0.000000"/>
    </object>
  </object>
</topology>
